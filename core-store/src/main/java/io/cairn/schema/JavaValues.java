package io.cairn.schema;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.ByteString;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes the values that programs give for columns. */
public final class JavaValues {
  private JavaValues() {}

  /**
   * Sets the first row of a vector. Besides the classes of {@link ColumnVector#getObject} it takes
   * any that lose nothing: a whole number for a decimal, a Float for a double, an array for binary.
   */
  public static void set(Column column, ColumnVector vector, @Nullable Object value) {
    try {
      vector.setObject(0, value == null ? null : convert(column.type(), value));
    } catch (BadValueException e) {
      throw new UsageException("column " + Names.quote(column.name()) + ": " + e.getMessage());
    }
  }

  /** A value as a {@link Condition} on this column takes it. */
  public static Object forCondition(Column column, @Nullable Object value) {
    if (value == null) {
      throw new UsageException(
          "column " + Names.quote(column.name()) + " cannot be compared with null: use isNull");
    }
    if (column.type().isNested()) {
      throw new UsageException("column " + Names.quote(column.name()) + " cannot be compared");
    }
    ColumnVector vector = new ColumnVector(column.type(), 1);
    set(column, vector, value);
    return requireNonNull(vector.getObject(0));
  }

  /** Whether this is a Byte, a Short, an Integer or a Long. */
  public static boolean isWhole(Object value) {
    return value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte;
  }

  private static Object convert(ColumnType type, Object value) {
    boolean whole = isWhole(value);
    Object converted =
        switch (type.kind()) {
          case BOOLEAN -> value instanceof Boolean ? value : null;
          case TINYINT, SMALLINT, INT, BIGINT -> whole ? value : null;
          case FLOAT -> value instanceof Float ? value : null;
          case DOUBLE ->
              value instanceof Double
                      || value instanceof Float
                      || (whole && !(value instanceof Long))
                  ? ((Number) value).doubleValue()
                  : null;
          case DECIMAL ->
              whole
                  ? BigDecimal.valueOf(((Number) value).longValue())
                  : value instanceof BigDecimal ? value : null;
          case STRING -> value instanceof String ? value : null;
          case BINARY ->
              value instanceof byte[] bytes
                  ? ByteString.wrap(bytes)
                  : value instanceof ByteString ? value : null;
          case DATE -> value instanceof LocalDate ? value : null;
          case TIMESTAMP -> value instanceof Instant ? value : null;
          case ARRAY ->
              value instanceof List<?> list
                  ? list.stream().map(element -> part(type, 0, element)).toList()
                  : null;
          case MAP, STRUCT -> value instanceof Map<?, ?> map ? entries(type, map) : null;
        };
    if (converted == null) {
      throw new BadValueException(
          "a " + value.getClass().getSimpleName() + " is no value of type " + type);
    }
    return converted;
  }

  private static Map<Object, @Nullable Object> entries(ColumnType type, Map<?, ?> given) {
    Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : given.entrySet()) {
      Object key = entry.getKey();
      int part = type.isMap() ? 1 : type.fieldNames().indexOf(String.valueOf(key));
      if (key == null || part < 0) {
        throw new BadValueException(Names.quote(String.valueOf(key)) + " is no key of " + type);
      }
      Object converted = type.isMap() ? requireNonNull(part(type, 0, key)) : key.toString();
      if (entries.containsKey(converted)) {
        throw new BadValueException(
            "the map has the key " + Names.quote(converted.toString()) + " twice");
      }
      entries.put(converted, part(type, part, entry.getValue()));
    }
    return entries;
  }

  /** Whole numbers become Longs, so that keys which are stored alike are equal. */
  private static @Nullable Object part(ColumnType type, int part, @Nullable Object value) {
    Object converted = value == null ? null : convert(type.parts().get(part), value);
    return converted != null && isWhole(converted)
        ? (Object) ((Number) converted).longValue()
        : converted;
  }
}
