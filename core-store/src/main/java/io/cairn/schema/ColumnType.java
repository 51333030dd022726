package io.cairn.schema;

import static java.util.stream.Collectors.joining;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * The type of a column. Precision and scale are 0 except for decimals.
 *
 * @param parts the type of an array's elements, those of a map's keys and values, or those of a
 *     struct's fields. Any of these may be NULL, except a key.
 * @param fieldNames those of a struct
 */
public record ColumnType(
    Kind kind, int precision, int scale, List<ColumnType> parts, List<String> fieldNames)
    implements Serializable {
  public static final int MAX_PRECISION = 38;

  /** The most digits that every {@code long} can hold. */
  public static final int MAX_LONG_PRECISION = 18;

  public static final ColumnType BOOLEAN = of(Kind.BOOLEAN);
  public static final ColumnType TINYINT = of(Kind.TINYINT);
  public static final ColumnType SMALLINT = of(Kind.SMALLINT);
  public static final ColumnType INT = of(Kind.INT);
  public static final ColumnType BIGINT = of(Kind.BIGINT);
  public static final ColumnType FLOAT = of(Kind.FLOAT);
  public static final ColumnType DOUBLE = of(Kind.DOUBLE);
  public static final ColumnType STRING = of(Kind.STRING);
  public static final ColumnType BINARY = of(Kind.BINARY);
  public static final ColumnType DATE = of(Kind.DATE);
  public static final ColumnType TIMESTAMP = of(Kind.TIMESTAMP);

  /** A type without its parameters. */
  public enum Kind {
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    DECIMAL,
    STRING,
    BINARY,
    /** A day, with no time zone. */
    DATE,
    /** An instant, in microseconds. */
    TIMESTAMP,
    ARRAY,
    MAP,
    STRUCT
  }

  public ColumnType {
    parts = List.copyOf(parts);
    fieldNames = List.copyOf(fieldNames);
    if (kind == Kind.DECIMAL
        && (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision)) {
      throw new UsageException(
          "decimal(%d,%d) is not valid: the precision is 1 to %d, and the scale 0 to the precision"
              .formatted(precision, scale, MAX_PRECISION));
    }
  }

  static ColumnType of(Kind kind) {
    return new ColumnType(kind, 0, 0, List.of(), List.of());
  }

  public static ColumnType decimal(int precision, int scale) {
    return new ColumnType(Kind.DECIMAL, precision, scale, List.of(), List.of());
  }

  public static ColumnType array(ColumnType element) {
    return new ColumnType(Kind.ARRAY, 0, 0, List.of(element), List.of());
  }

  public static ColumnType map(ColumnType key, ColumnType value) {
    if (key.holdsMap()) {
      throw new UsageException("the key of a map cannot be or hold a map");
    }
    return new ColumnType(Kind.MAP, 0, 0, List.of(key, value), List.of());
  }

  /** Field names are unique in any letter case. */
  public static ColumnType struct(List<String> names, List<ColumnType> types) {
    if (names.isEmpty()) {
      throw new UsageException("a struct needs at least one field");
    }
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : names) {
      if (name.isEmpty() || !seen.add(name)) {
        throw new UsageException(
            name.isEmpty()
                ? "a struct has a field with no name"
                : "a struct has two fields named " + Names.quote(name));
      }
    }
    return new ColumnType(Kind.STRUCT, 0, 0, types, names);
  }

  /** Whether this is an array, a map or a struct. */
  public boolean isNested() {
    return !parts.isEmpty();
  }

  public boolean isNumber() {
    return kind.compareTo(Kind.TINYINT) >= 0 && kind.compareTo(Kind.DECIMAL) <= 0;
  }

  public boolean isMap() {
    return kind == Kind.MAP;
  }

  public boolean isStruct() {
    return kind == Kind.STRUCT;
  }

  private boolean holdsMap() {
    return isMap() || parts.stream().anyMatch(ColumnType::holdsMap);
  }

  public ColumnType keyType() {
    return parts.get(0);
  }

  public ColumnType valueType() {
    return parts.get(1);
  }

  /** Reads what {@link #toString} writes, and the usual aliases. */
  public static ColumnType parse(String text) {
    Tokens tokens = new Tokens("type", text);
    ColumnType type = tokens.type();
    tokens.expectEnd();
    return type;
  }

  /** Whether a {@link ColumnVector} holds the values as longs, not as bytes or parts. */
  public boolean isLongBacked() {
    return kind != Kind.STRING
        && kind != Kind.BINARY
        && !isNested()
        && precision <= MAX_LONG_PRECISION;
  }

  boolean isInteger() {
    return switch (kind) {
      case TINYINT, SMALLINT, INT, BIGINT -> true;
      default -> false;
    };
  }

  boolean isFloatingPoint() {
    return kind == Kind.FLOAT || kind == Kind.DOUBLE;
  }

  boolean isTime() {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP;
  }

  /** The bytes that hold any value of this type as a number, or 0 if no count does. */
  public int width() {
    return switch (kind) {
      case BOOLEAN, TINYINT -> 1;
      case SMALLINT -> 2;
      case INT, FLOAT, DATE -> 4;
      case BIGINT, DOUBLE, TIMESTAMP -> 8;
      case DECIMAL -> isLongBacked() ? 8 : 16;
      case STRING, BINARY, ARRAY, MAP, STRUCT -> 0;
    };
  }

  @Override
  public String toString() {
    String name = kind.name().toLowerCase(Locale.ROOT);
    return switch (kind) {
      case DECIMAL -> name + "(" + precision + "," + scale + ")";
      case ARRAY, MAP -> parts.stream().map(String::valueOf).collect(joining(",", name + "<", ">"));
      case STRUCT ->
          IntStream.range(0, parts.size())
              .mapToObj(i -> Tokens.quoteField(fieldNames.get(i)) + ":" + parts.get(i))
              .collect(joining(",", name + "<", ">"));
      default -> name;
    };
  }
}
