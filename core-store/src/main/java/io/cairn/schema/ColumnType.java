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
  /** The most digits of a decimal. */
  public static final int MAX_PRECISION = 38;

  /**
   * The most digits that every {@code long} can hold.
   *
   * @hidden
   */
  public static final int MAX_LONG_PRECISION = 18;

  /** Values are Booleans. */
  public static final ColumnType BOOLEAN = of(Kind.BOOLEAN);

  /** Values are Bytes. */
  public static final ColumnType TINYINT = of(Kind.TINYINT);

  /** Values are Shorts. */
  public static final ColumnType SMALLINT = of(Kind.SMALLINT);

  /** Values are Integers. */
  public static final ColumnType INT = of(Kind.INT);

  /** Values are Longs. */
  public static final ColumnType BIGINT = of(Kind.BIGINT);

  /** Values are Floats. */
  public static final ColumnType FLOAT = of(Kind.FLOAT);

  /** Values are Doubles. */
  public static final ColumnType DOUBLE = of(Kind.DOUBLE);

  /** Values are Strings. */
  public static final ColumnType STRING = of(Kind.STRING);

  /** Values are ByteStrings. */
  public static final ColumnType BINARY = of(Kind.BINARY);

  /** Values are LocalDates. */
  public static final ColumnType DATE = of(Kind.DATE);

  /** Values are Instants, in whole microseconds. */
  public static final ColumnType TIMESTAMP = of(Kind.TIMESTAMP);

  /** A type without its parameters. */
  public enum Kind {
    /** True or false. */
    BOOLEAN,
    /** A signed integer of 8 bits. */
    TINYINT,
    /** A signed integer of 16 bits. */
    SMALLINT,
    /** A signed integer of 32 bits. */
    INT,
    /** A signed integer of 64 bits. */
    BIGINT,
    /** An IEEE number of 32 bits. */
    FLOAT,
    /** An IEEE number of 64 bits. */
    DOUBLE,
    /** An exact number with a precision and a scale. */
    DECIMAL,
    /** Text, held as UTF-8. */
    STRING,
    /** Any bytes. */
    BINARY,
    /** A day, with no time zone. */
    DATE,
    /** An instant, in microseconds. */
    TIMESTAMP,
    /** Elements of one type, in order. */
    ARRAY,
    /** Entries with a key of one type and a value of another. */
    MAP,
    /** Named fields, each of its own type. */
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

  /** Values are BigDecimals of so many digits, of which {@code scale} follow the point. */
  public static ColumnType decimal(int precision, int scale) {
    return new ColumnType(Kind.DECIMAL, precision, scale, List.of(), List.of());
  }

  /** Values are Lists. */
  public static ColumnType array(ColumnType element) {
    return new ColumnType(Kind.ARRAY, 0, 0, List.of(element), List.of());
  }

  /** Values are Maps. A key cannot be or hold a map. */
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
    if (names.size() != types.size()) {
      throw new UsageException(
          "a struct has %d field names, but types for %d".formatted(names.size(), types.size()));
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

  /** Whether this is an integer, a float, a double or a decimal. */
  public boolean isNumber() {
    return kind.compareTo(Kind.TINYINT) >= 0 && kind.compareTo(Kind.DECIMAL) <= 0;
  }

  /** Whether its kind is {@link Kind#MAP}. */
  public boolean isMap() {
    return kind == Kind.MAP;
  }

  /** Whether its kind is {@link Kind#STRUCT}. */
  public boolean isStruct() {
    return kind == Kind.STRUCT;
  }

  private boolean holdsMap() {
    return isMap() || parts.stream().anyMatch(ColumnType::holdsMap);
  }

  /** The type of a map's keys. */
  public ColumnType keyType() {
    return parts.get(0);
  }

  /** The type of a map's values. */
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

  /** Whether it is a float or a double. */
  public boolean isFloatingPoint() {
    return kind == Kind.FLOAT || kind == Kind.DOUBLE;
  }

  boolean isTime() {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP;
  }

  /**
   * The bytes that hold any value of this type as a number, or 0 if no count does.
   *
   * @hidden
   */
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
