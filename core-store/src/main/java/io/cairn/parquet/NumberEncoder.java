package io.cairn.parquet;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.Bytes;
import io.cairn.schema.ColumnVector;
import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Values that a vector holds as longs: 4 or 8 little-endian bytes each, or a bit for a boolean. */
final class NumberEncoder implements ValueEncoder {
  private final PrimitiveTypeName type;
  private final int width;

  NumberEncoder(PrimitiveTypeName type) {
    this.type = type;
    this.width = type == PrimitiveTypeName.INT64 || type == PrimitiveTypeName.DOUBLE ? 8 : 4;
  }

  @Override
  public void writePlain(ColumnVector values, int[] rows, int count, ByteBuilder out) {
    if (type == PrimitiveTypeName.BOOLEAN) {
      writeBits(values, rows, count, out);
      return;
    }
    // The upper half of a 4-byte value is written too, and overwritten by the next one.
    byte[] array = out.reserve(count * width + Long.BYTES);
    int start = out.length();
    for (int i = 0; i < count; i++) {
      Bytes.putLong(array, start + i * width, Long.reverseBytes(values.getLong(rows[i])));
    }
    out.setLength(start + count * width);
  }

  private static void writeBits(ColumnVector values, int[] rows, int count, ByteBuilder out) {
    int length = (count + Byte.SIZE - 1) / Byte.SIZE;
    byte[] array = out.reserve(length);
    int start = out.length();
    Arrays.fill(array, start, start + length, (byte) 0);
    for (int i = 0; i < count; i++) {
      array[start + (i >>> 3)] |= (byte) (values.getLong(rows[i]) << (i & 7));
    }
    out.setLength(start + length);
  }

  @Override
  public void lookUp(
      ColumnVector values, int[] rows, int count, ValueDictionary dictionary, int[] ids) {
    for (int i = 0; i < count; i++) {
      long value = values.getLong(rows[i]);
      int slot = dictionary.find(value);
      int id = dictionary.idAt(slot);
      if (id == ValueDictionary.VACANT) {
        dictionary.plain().putPrefix(Long.reverseBytes(value), width);
        id = dictionary.add(slot, value);
      }
      ids[i] = id;
    }
  }

  @Override
  public void addBounds(ColumnVector values, int[] rows, int count, Statistics<?> statistics) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    if (type == PrimitiveTypeName.DOUBLE || type == PrimitiveTypeName.FLOAT) {
      boolean single = type == PrimitiveTypeName.FLOAT;
      for (int i = 0; i < count; i++) {
        double value = single ? values.getFloat(rows[i]) : values.getDouble(rows[i]);
        long rank = flipNegative(Double.doubleToLongBits(value));
        least = Math.min(least, rank);
        greatest = Math.max(greatest, rank);
      }
    } else {
      for (int i = 0; i < count; i++) {
        long value = values.getLong(rows[i]);
        least = Math.min(least, value);
        greatest = Math.max(greatest, value);
      }
    }
    addBound(least, statistics);
    addBound(greatest, statistics);
  }

  private void addBound(long bound, Statistics<?> statistics) {
    switch (type) {
      case BOOLEAN -> statistics.updateStats(bound != 0);
      case INT32 -> statistics.updateStats((int) bound);
      case FLOAT -> statistics.updateStats((float) Double.longBitsToDouble(flipNegative(bound)));
      case DOUBLE -> statistics.updateStats(Double.longBitsToDouble(flipNegative(bound)));
      default -> statistics.updateStats(bound);
    }
  }

  /**
   * Maps the bits of a double to a long of the same order, and back. NaN comes last, and readers
   * that find it as a page's maximum know not to trust the bounds.
   */
  private static long flipNegative(long bits) {
    return bits ^ ((bits >> 63) >>> 1);
  }
}
