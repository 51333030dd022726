package io.cairn.parquet;

import io.cairn.cell.ByteBuilder;
import java.util.Arrays;

/** Which rows of a page have a value: the definition levels of a flat column, a bit for each. */
final class PresenceBits {
  private byte[] bits = {};
  private int rows;

  int rows() {
    return rows;
  }

  /** Appends {@code count} rows, of which the first {@code present} in the list have a value. */
  void add(int count, int[] withValue, int present) {
    int length = (rows + count + Byte.SIZE - 1) / Byte.SIZE;
    if (length > bits.length) {
      bits = Arrays.copyOf(bits, 2 * length);
    }
    int i = 0;
    if (present == count && rows % Byte.SIZE == 0) {
      i = count - count % Byte.SIZE;
      Arrays.fill(bits, rows / Byte.SIZE, (rows + i) / Byte.SIZE, (byte) -1);
    }
    for (; i < present; i++) {
      int row = rows + withValue[i];
      bits[row >>> 3] |= (byte) (1 << (row & 7));
    }
    rows += count;
  }

  /** Appends the levels as {@link RunLengths}, given how many of the rows have a value. */
  void encode(int present, ByteBuilder out) {
    if (present == 0 || present == rows) {
      RunLengths.putRun(present == 0 ? 0 : 1, rows, 1, out);
    } else {
      RunLengths.putBits(bits, rows, out);
    }
  }

  void clear() {
    Arrays.fill(bits, 0, (rows + Byte.SIZE - 1) / Byte.SIZE, (byte) 0);
    rows = 0;
  }
}
