package io.cairn.schema;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;

/**
 * A string or binary key part. An ascending last part is its own bytes. Any other is terminated: it
 * ends with {@code 00}, and has {@code 01 01} for each {@code 00} and {@code 01 02} for each {@code
 * 01}.
 */
record OrderedBytes(int column, boolean descending, boolean terminated) implements OrderedPart {
  private static final int END = 0;
  private static final int ESCAPE = 1;

  @Override
  public void encode(ColumnVector values, int row, ByteBuilder key) {
    ByteView value = values.getBytes(row);
    if (terminated) {
      put(value, 0, 1, key);
    } else {
      key.put(value);
    }
  }

  /** Appends the part for the value's bytes in reverse order. */
  void encodeBackwards(ByteView value, ByteBuilder key) {
    put(value, value.length() - 1, -1, key);
  }

  private void put(ByteView value, int first, int step, ByteBuilder key) {
    int inversion = descending ? -1 : 0;
    byte[] out = key.reserve(2 * value.length() + 1);
    int length = key.length();
    for (int i = 0; i < value.length(); i++) {
      int b = value.byteAt(first + i * step);
      if (terminated && (b == END || b == ESCAPE)) {
        out[length++] = (byte) (ESCAPE ^ inversion);
        b++;
      }
      out[length++] = (byte) (b ^ inversion);
    }
    if (terminated) {
      out[length++] = (byte) (END ^ inversion);
    }
    key.setLength(length);
  }

  @Override
  public int decode(ByteView key, int position, ColumnVector values, int row) {
    byte[] in = key.array();
    int end = key.end();
    if (!terminated) {
      values.setBytes(row, in, position, end - position);
      return end;
    }
    int inversion = descending ? -1 : 0;
    ByteBuilder value = values.startBytes(row);
    byte[] out = value.reserve(end - position);
    int length = value.length();
    for (int i = position; i < end; i++) {
      int b = in[i] ^ inversion;
      if (b == END) {
        value.setLength(length);
        values.endBytes(row);
        return i + 1;
      }
      out[length++] = (byte) (b == ESCAPE && i + 1 < end ? (in[++i] ^ inversion) - 1 : b);
    }
    throw new BadValueException("the key ends within a string part");
  }
}
