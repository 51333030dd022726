package io.cairn.hfile;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.Bytes;
import org.apache.hadoop.io.WritableUtils;

/**
 * Hadoop's variable-length number. From -112 to 127 it is one byte. Otherwise a first byte gives
 * the count n of big-endian bytes that follow: -112 - n, or -120 - n for the complement of a
 * negative. Hadoop itself reads and writes it only through streams.
 */
final class VLong {
  private static final int LEAST_SINGLE_BYTE = -112;
  private static final int NEGATIVE = -120;

  private VLong() {}

  static int size(long value) {
    return WritableUtils.getVIntSize(value);
  }

  /** The size of the number that begins with this byte. */
  static int sizeFrom(byte first) {
    return WritableUtils.decodeVIntSize(first);
  }

  /** The array must have eight more bytes after the number's first. */
  static long read(byte[] in, int at) {
    byte first = in[at];
    if (first >= LEAST_SINGLE_BYTE) {
      return first;
    }
    long magnitude = Bytes.getLong(in, at + 1) >>> (Long.SIZE - Byte.SIZE * (sizeFrom(first) - 1));
    return first < NEGATIVE ? ~magnitude : magnitude;
  }

  static void write(ByteBuilder out, long value) {
    int following = size(value) - 1;
    if (following == 0) {
      out.putByte((int) value);
      return;
    }
    out.putByte((value < 0 ? NEGATIVE : LEAST_SINGLE_BYTE) - following);
    int unused = Long.BYTES - following;
    out.putPrefix((value < 0 ? ~value : value) << (unused * Byte.SIZE), following);
  }
}
