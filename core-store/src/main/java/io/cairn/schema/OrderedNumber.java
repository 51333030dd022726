package io.cairn.schema;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/**
 * A key part of fixed width: big-endian two's complement with the sign bit flipped. Decimals give
 * their unscaled value. Floating-point numbers give their IEEE bits, with all the others flipped
 * too when negative; -0.0 sorts just before 0.0, and NaN last.
 */
record OrderedNumber(int column, ColumnType type, boolean descending) implements OrderedPart {
  @Override
  public void encode(ColumnVector values, int row, ByteBuilder key) {
    if (!type.isLongBacked()) {
      BigInteger unscaled = values.getDecimal(row).unscaledValue();
      key.putLong(unscaled.shiftRight(Long.SIZE).longValue() ^ Long.MIN_VALUE ^ inversion());
      key.putLong(unscaled.longValue() ^ inversion());
      return;
    }
    long value =
        switch (type.kind()) {
          case FLOAT -> Float.floatToIntBits(values.getFloat(row));
          case DOUBLE -> Double.doubleToLongBits(values.getDouble(row));
          default -> values.getLong(row);
        };
    key.putPrefix(orderFloats(value << unusedBits()) ^ Long.MIN_VALUE ^ inversion(), type.width());
  }

  @Override
  public int decode(ByteView key, int position, ColumnVector values, int row) {
    int width = type.width();
    if (key.end() - position < width) {
      throw new BadValueException("the key ends within its " + type + " part");
    }
    long high = Bytes.prefix(key.array(), position, width) ^ Long.MIN_VALUE ^ inversion();
    if (type.isLongBacked()) {
      values.setLong(row, orderFloats(high) >> unusedBits());
    } else {
      long low = Bytes.getLong(key.array(), position + Long.BYTES) ^ inversion();
      byte[] unscaled = ByteBuffer.allocate(width).putLong(high).putLong(low).array();
      values.setBytes(row, unscaled, 0, width);
    }
    return position + width;
  }

  /** Works on left-aligned bits, and is its own inverse. */
  private long orderFloats(long bits) {
    return type.isFloatingPoint() && bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  private int unusedBits() {
    return Long.SIZE - Byte.SIZE * type.width();
  }

  private long inversion() {
    return descending ? -1 : 0;
  }
}
