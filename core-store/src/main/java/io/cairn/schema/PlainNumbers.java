package io.cairn.schema;

import io.cairn.cell.ByteView;

/** The quick way, with no allocation, to read numbers of the form {@code -123.45}. */
final class PlainNumbers {
  private static final long EXACT_IN_DOUBLE = 1L << 53;
  private static final long EXACT_IN_FLOAT = 1L << 24;
  private static final int MOST_FLOAT_PLACES = 10;

  private PlainNumbers() {}

  /** Sets the value and returns true, or returns false if the text needs the general parser. */
  static boolean parse(ByteView text, char point, ColumnVector values, int row) {
    byte[] in = text.array();
    int end = text.end();
    boolean negative = in[text.offset()] == '-';
    int start = text.offset() + (negative ? 1 : 0);
    if (start == end || end - start > ColumnType.MAX_LONG_PRECISION) {
      return false;
    }
    long digits = 0;
    int places = 0;
    for (int i = start; i < end; i++) {
      int digit = in[i] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = digits * 10 + digit;
      } else if (in[i] == point && places == 0 && i + 1 < end) {
        places = end - i - 1;
      } else {
        return false;
      }
    }
    return set(negative, digits, places, values, row);
  }

  // One division of two exact operands is correctly rounded, so it equals the general parser.
  private static boolean set(
      boolean negative, long digits, int places, ColumnVector values, int row) {
    ColumnType type = values.type();
    long signed = negative ? -digits : digits;
    if (type.kind() == ColumnType.Kind.DOUBLE) {
      double value = (double) digits / (double) Decimals.powerOfTen(places);
      values.setDouble(row, negative ? -value : value);
      return digits <= EXACT_IN_DOUBLE;
    }
    if (type.kind() == ColumnType.Kind.FLOAT) {
      float value = (float) digits / (float) Decimals.powerOfTen(places);
      values.setFloat(row, negative ? -value : value);
      return digits <= EXACT_IN_FLOAT && places <= MOST_FLOAT_PLACES;
    }
    if (type.kind() == ColumnType.Kind.DECIMAL) {
      int missing = type.scale() - places;
      if (!type.isLongBacked()
          || missing < 0
          || digits >= Decimals.powerOfTen(type.precision() - missing)) {
        return false;
      }
      values.setLong(row, signed * Decimals.powerOfTen(missing));
      return true;
    }
    values.setLong(row, signed);
    return places == 0 && fits(signed, type);
  }

  /**
   * The value of any boxed integer.
   *
   * @throws BadValueException if the type cannot hold it
   */
  static long whole(Number value, ColumnType type) {
    if (!JavaValues.isWhole(value) || !fits(value.longValue(), type)) {
      throw new BadValueException(value + " is not a valid " + type);
    }
    return value.longValue();
  }

  /** Whether an integer type can hold the value. */
  static boolean fits(long value, ColumnType type) {
    int unusedBits = Long.SIZE - Byte.SIZE * type.width();
    return (value << unusedBits) >> unusedBits == value;
  }
}
