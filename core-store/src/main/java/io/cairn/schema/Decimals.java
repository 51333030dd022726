package io.cairn.schema;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.stream.LongStream;

/** Decimals as the unscaled numbers that columns hold. */
final class Decimals {
  /** No decimal needs this many bytes or digits, and working on more takes quadratic time. */
  static final int LONGEST = 1000;

  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(ColumnType.MAX_LONG_PRECISION + 1).toArray();

  private Decimals() {}

  static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** Refuses a value that the type cannot hold without rounding. */
  static BigInteger unscaled(BigDecimal value, ColumnType type) {
    // Both checks come before rescaling, whose cost grows with the exponent.
    BigDecimal shortest = value.scale() > type.scale() ? value.stripTrailingZeros() : value;
    if (shortest.scale() > type.scale()) {
      throw new BadValueException(value + " has more decimal places than " + type + " holds");
    }
    long wholeDigits = (long) shortest.precision() - shortest.scale();
    if (shortest.signum() != 0 && wholeDigits > type.precision() - type.scale()) {
      throw new BadValueException(value + " is too large for " + type);
    }
    return shortest.setScale(type.scale()).unscaledValue();
  }
}
