package io.cairn.schema;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives each value of a type a <i>position</i>: bytes that sort as the values do. A set of values
 * is then a {@link KeyRanges}, whatever the type, and has its algebra.
 *
 * <p>A string or binary is its own position. Other values are numbered without gaps, and the
 * position is that ordinal plus a constant that makes all of them equally long. The ordinal of an
 * integer, a date or a timestamp is the value itself.
 */
final class ValueSpace {
  private static final BigInteger ORIGIN = BigInteger.ONE.shiftLeft(132);

  private final ColumnType type;
  private final KeyRange all;

  ValueSpace(ColumnType type) {
    this.type = type;
    this.all = isBytes() ? KeyRange.ALL : new KeyRange(at(least()), next(at(greatest())));
  }

  private boolean isBytes() {
    return type.width() == 0;
  }

  private BigInteger greatest() {
    return switch (type.kind()) {
      case BOOLEAN -> BigInteger.ONE;
      case FLOAT, DOUBLE -> BigInteger.valueOf(infinity() + 1);
      case DECIMAL -> BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
      default -> BigInteger.ONE.shiftLeft(Byte.SIZE * type.width() - 1).subtract(BigInteger.ONE);
    };
  }

  private BigInteger least() {
    return switch (type.kind()) {
      case BOOLEAN -> BigInteger.ZERO;
      case FLOAT, DOUBLE, DECIMAL -> greatest().negate();
      default -> greatest().not();
    };
  }

  private long infinity() {
    return type.kind() == ColumnType.Kind.FLOAT
        ? Float.floatToIntBits(Float.POSITIVE_INFINITY)
        : Double.doubleToLongBits(Double.POSITIVE_INFINITY);
  }

  KeyRange all() {
    return all;
  }

  KeyRanges allBut(KeyRanges values) {
    return values.complement().intersect(all);
  }

  KeyRanges from(ByteString position) {
    return KeyRanges.of(KeyRange.from(position).intersect(all));
  }

  /** The values that compare as equal to this one: itself, or both zeros. */
  KeyRange equalTo(Object value) {
    if (isBytes()) {
      return only(value instanceof String text ? ByteString.utf8(text) : (ByteString) value);
    }
    if (type.isFloatingPoint() && ((Number) value).doubleValue() == 0) {
      return new KeyRange(at(BigInteger.valueOf(-1)), at(BigInteger.ONE));
    }
    return only(at(ordinalOf(value)));
  }

  KeyRange only(ByteString position) {
    return new KeyRange(position, next(position));
  }

  private BigInteger ordinalOf(Object value) {
    ColumnVector vector = new ColumnVector(type, 1);
    vector.setObject(0, value);
    if (type.kind() == ColumnType.Kind.DECIMAL) {
      return vector.getDecimal(0).unscaledValue();
    }
    if (type.isFloatingPoint() && Double.isNaN(((Number) value).doubleValue())) {
      return greatest();
    }
    return BigInteger.valueOf(orderFloats(vector.getLong(0)));
  }

  /** Turns IEEE bits into ordinals, with -0.0 at -1, and back. */
  private long orderFloats(long bits) {
    long magnitude = -1L >>> (Long.SIZE - Byte.SIZE * type.width() + 1);
    return type.isFloatingPoint() && bits < 0 ? bits ^ magnitude : bits;
  }

  /** Makes the value at a position the first of a vector. */
  void load(ByteString position, ColumnVector vector) {
    vector.clear();
    if (isBytes()) {
      vector.setBytes(0, position.view());
    } else if (type.kind() == ColumnType.Kind.DECIMAL) {
      vector.setDecimal(0, new BigDecimal(ordinal(position), type.scale()));
    } else {
      vector.setLong(0, orderFloats(ordinal(position).longValueExact()));
    }
  }

  /** The position of each value of an interval, or none if there are more than {@code most}. */
  List<ByteString> list(KeyRange interval, long most) {
    if (isBytes()) {
      return interval.isSingleRow() && most > 0 ? List.of(interval.start()) : List.of();
    }
    BigInteger count = ordinal(interval.stop()).subtract(ordinal(interval.start()));
    List<ByteString> positions = new ArrayList<>();
    if (count.compareTo(BigInteger.valueOf(most)) <= 0) {
      for (ByteString at = interval.start(); !at.equals(interval.stop()); at = next(at)) {
        positions.add(at);
      }
    }
    return positions;
  }

  private ByteString next(ByteString position) {
    return isBytes() ? position.successor() : at(ordinal(position).add(BigInteger.ONE));
  }

  static ByteString at(BigInteger ordinal) {
    return ByteString.wrap(ordinal.add(ORIGIN).toByteArray());
  }

  static BigInteger ordinal(ByteString position) {
    return new BigInteger(position.array()).subtract(ORIGIN);
  }
}
