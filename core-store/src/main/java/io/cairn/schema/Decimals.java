package io.cairn.schema;

import java.util.stream.LongStream;

/** Constants for decimals that are held in a long. */
final class Decimals {
  /** No decimal needs this many bytes or digits, and working on more takes quadratic time. */
  static final int LONGEST = 1000;

  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(ColumnType.MAX_LONG_PRECISION + 1).toArray();

  private Decimals() {}

  static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }
}
