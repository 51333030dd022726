package io.cairn.schema;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;

/**
 * Where numbers of one width lie among keys in {@code Bytes.toBytes} form.
 *
 * <pre>
 *                  00...                              80...
 * integers         0 up to the greatest               the least up to -1
 * floating point   0.0 up to infinity, then NaNs      -0.0 down to -infinity, then NaNs
 * reversed longs   the greatest down to 0             -1 down to the least
 * </pre>
 */
record MappedOrder(int width) {
  private static final ByteString FIRST_NEGATIVE = ByteString.wrap(new byte[] {(byte) 0x80});

  /** The keys that begin with a value that is not less than the vector's first. */
  KeyRanges atLeast(ColumnVector value, boolean reversed) {
    long bits = value.getLong(0);
    return switch (value.type().kind()) {
      case BOOLEAN -> KeyRanges.of(KeyRange.from(bytes(bits)));
      case FLOAT -> floats(bits, Float.floatToIntBits(Float.POSITIVE_INFINITY));
      case DOUBLE -> floats(bits, Double.doubleToLongBits(Double.POSITIVE_INFINITY));
      case DATE -> integers(bits * Times.MILLIS_PER_DAY, reversed);
      case TIMESTAMP -> integers(Math.floorDiv(bits, 1000) + (bits % 1000 == 0 ? 0 : 1), reversed);
      default -> integers(bits, reversed);
    };
  }

  private KeyRanges integers(long least, boolean reversed) {
    if (reversed) {
      return KeyRanges.of(KeyRange.throughPrefix(bytes(Long.MAX_VALUE - least)));
    }
    return least >= 0
        ? KeyRanges.of(new KeyRange(bytes(least), FIRST_NEGATIVE))
        : KeyRanges.of(new KeyRange(ByteString.EMPTY, FIRST_NEGATIVE), KeyRange.from(bytes(least)));
  }

  /** Every NaN, whatever its sign and payload, is greater than infinity. */
  private KeyRanges floats(long least, long infinity) {
    long firstNan = infinity + 1;
    long sign = 1L << (Byte.SIZE * width - 1);
    return KeyRanges.of(
        least >= 0
            ? new KeyRange(bytes(Math.min(least, firstNan)), FIRST_NEGATIVE)
            : KeyRange.throughPrefix(bytes(least)),
        KeyRange.from(bytes(sign | firstNan)));
  }

  private ByteString bytes(long number) {
    return new ByteBuilder().putPrefix(number << (Long.SIZE - Byte.SIZE * width), width).copy();
  }
}
