package io.cairn.schema;

import io.cairn.error.UsageException;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;

/**
 * The type of a column. Precision and scale are 0 except for decimals; only a map has {@code entry}
 * types, which are those of its keys and its values.
 */
public record ColumnType(Kind kind, int precision, int scale, List<ColumnType> entry)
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
    /** The cells of a family that no other column takes, by qualifier. Only read, never NULL. */
    MAP
  }

  public ColumnType {
    if (kind == Kind.DECIMAL
        && (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision)) {
      throw new UsageException(
          "decimal(%d,%d) is not valid: the precision is 1 to %d, and the scale 0 to the precision"
              .formatted(precision, scale, MAX_PRECISION));
    }
  }

  static ColumnType of(Kind kind) {
    return new ColumnType(kind, 0, 0, List.of());
  }

  public static ColumnType decimal(int precision, int scale) {
    return new ColumnType(Kind.DECIMAL, precision, scale, List.of());
  }

  public static ColumnType map(ColumnType key, ColumnType value) {
    if (key.isMap() || value.isMap()) {
      throw new UsageException("a map cannot hold maps");
    }
    return new ColumnType(Kind.MAP, 0, 0, List.of(key, value));
  }

  public boolean isMap() {
    return kind == Kind.MAP;
  }

  public ColumnType keyType() {
    return entry.get(0);
  }

  public ColumnType valueType() {
    return entry.get(1);
  }

  /** Reads what {@link #toString} writes, and the usual aliases. */
  public static ColumnType parse(String text) {
    Tokens tokens = new Tokens("type", text);
    ColumnType type = tokens.type();
    tokens.expectEnd();
    return type;
  }

  /** Whether a {@link ColumnVector} holds the values as longs, not as bytes or entries. */
  public boolean isLongBacked() {
    return kind != Kind.STRING
        && kind != Kind.BINARY
        && !isMap()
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
      case STRING, BINARY, MAP -> 0;
    };
  }

  @Override
  public String toString() {
    String name = kind.name().toLowerCase(Locale.ROOT);
    return switch (kind) {
      case DECIMAL -> name + "(" + precision + "," + scale + ")";
      case MAP -> name + "<" + keyType() + "," + valueType() + ">";
      default -> name;
    };
  }
}
