package io.cairn.schema;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Moves single values between a {@link ColumnVector} and Java's objects. */
public final class BoxedValues {
  private BoxedValues() {}

  /** For a row that is not NULL. */
  static Object get(ColumnVector vector, int row) {
    ColumnType type = vector.type();

    return switch (type.kind()) {
      case STRING, BINARY -> ofBytes(type, vector.getBytes(row));
      case DECIMAL -> vector.getDecimal(row);
      case ARRAY, MAP, STRUCT -> getNested(vector, row, ColumnVector::getObject);
      default -> ofLong(type, vector.getLong(row));
    };
  }

  /** For a string or a binary. */
  static Object ofBytes(ColumnType type, ByteView value) {
    return type.kind() == ColumnType.Kind.STRING ? value.toUtf8() : value.copy();
  }

  /** For the other types that a vector always holds as a long. */
  static Object ofLong(ColumnType type, long value) {
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.valueOf(value != 0);
      case TINYINT -> Byte.valueOf((byte) value);
      case SMALLINT -> Short.valueOf((short) value);
      case INT -> Integer.valueOf((int) value);
      case BIGINT -> Long.valueOf(value);
      case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) value));
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(value));
      case DATE -> LocalDate.ofEpochDay(value);
      case TIMESTAMP -> Instant.EPOCH.plus(value, ChronoUnit.MICROS);
      default -> throw new IllegalArgumentException(type + " is not held as a long");
    };
  }

  /**
   * A nested value that is not NULL, as a List or a Map of what {@code read} makes of its parts.
   */
  public static Object getNested(
      ColumnVector vector, int row, BiFunction<ColumnVector, Integer, @Nullable Object> read) {
    ColumnType type = vector.type();
    if (type.kind() == ColumnType.Kind.ARRAY) {
      return entries(vector, row).mapToObj(entry -> read.apply(vector.part(0), entry)).toList();
    }
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    if (type.isMap()) {
      entries(vector, row)
          .forEach(at -> map.put(read.apply(vector.keys(), at), read.apply(vector.values(), at)));
    } else {
      for (int field = 0; field < type.parts().size(); field++) {
        map.put(type.fieldNames().get(field), read.apply(vector.part(field), row));
      }
    }
    return map;
  }

  private static IntStream entries(ColumnVector vector, int row) {
    return IntStream.range(vector.offset(row), vector.offset(row) + vector.length(row));
  }

  static void set(ColumnVector vector, int row, @Nullable Object value) {
    ColumnType type = vector.type();
    if (value == null) {
      vector.setNull(row);
      return;
    }
    switch (type.kind()) {
      case BOOLEAN -> vector.setLong(row, (Boolean) value ? 1 : 0);
      case TINYINT, SMALLINT, INT, BIGINT ->
          vector.setLong(row, PlainNumbers.whole((Number) value, type));
      case FLOAT -> vector.setFloat(row, (Float) value);
      case DOUBLE -> vector.setDouble(row, (Double) value);
      case DECIMAL -> vector.setDecimal(row, (BigDecimal) value);
      case STRING -> vector.setBytes(row, ByteString.utf8((String) value).view());
      case BINARY -> vector.setBytes(row, ((ByteString) value).view());
      case DATE -> vector.setLong(row, Times.days((LocalDate) value));
      case TIMESTAMP -> vector.setLong(row, Times.micros((Instant) value));
      case ARRAY, MAP, STRUCT -> setNested(vector, row, value);
    }
  }

  private static void setNested(ColumnVector vector, int row, Object value) {
    ColumnType type = vector.type();
    vector.startNested(row);
    if (value instanceof List<?> elements) {
      elements.forEach(element -> vector.part(0).setObject(vector.addEntry(row), element));
      return;
    }
    for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
      if (type.isStruct()) {
        vector.part(type.fieldNames().indexOf(entry.getKey())).setObject(row, entry.getValue());
      } else {
        int at = vector.addEntry(row);
        vector.keys().setObject(at, entry.getKey());
        vector.values().setObject(at, entry.getValue());
      }
    }
  }
}
