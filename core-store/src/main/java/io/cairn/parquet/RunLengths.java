package io.cairn.parquet;

import io.cairn.cell.ByteBuilder;
import java.util.Arrays;
import org.apache.parquet.column.values.bitpacking.BytePacker;
import org.apache.parquet.column.values.bitpacking.Packer;

/**
 * Parquet's encoding of levels and dictionary ids, an array at a time. It is a series of
 *
 * <pre>
 * run      varint(count &lt;&lt; 1), the value in whole little-endian bytes
 * packed   varint(groups &lt;&lt; 1 | 1), groups of 8 values of a fixed number of bits
 * </pre>
 */
final class RunLengths {
  private static final int GROUP = 8;

  /** Readers unpack a whole stretch at once, so a long one would cost them memory. */
  private static final int MOST_PACKED = 63 * GROUP;

  private RunLengths() {}

  /** An array for {@code count} values, with the slack that {@link #encode} pads. */
  static int[] newArray(int count) {
    return new int[count + GROUP];
  }

  /** The array, or a copy of it that has room for {@code count} values and the slack. */
  static int[] grown(int[] values, int count) {
    return values.length >= count + GROUP
        ? values
        : Arrays.copyOf(values, count + count / 2 + GROUP);
  }

  static int bitsFor(int largest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(largest | 1);
  }

  static void encode(int[] values, int count, int bits, ByteBuilder out) {
    BytePacker packer = Packer.LITTLE_ENDIAN.newBytePacker(bits);
    Arrays.fill(values, count, count + GROUP, 0);
    int start = 0;
    while (start < count) {
      int end = start;
      while (end < count && end - start < MOST_PACKED && !isUniformGroup(values, end)) {
        end += GROUP;
      }
      if (end > start) {
        putPacked(values, start, (end - start) / GROUP, packer, out);
      } else {
        while (end < count && values[end] == values[start]) {
          end++;
        }
        putRun(values[start], end - start, bits, out);
      }
      start = end;
    }
  }

  /** Appends values of one bit that are packed already, the first in the lowest bit. */
  static void putBits(byte[] bits, int count, ByteBuilder out) {
    for (int start = 0; start < count; start += MOST_PACKED) {
      int groups = (Math.min(MOST_PACKED, count - start) + GROUP - 1) / GROUP;
      out.putVarint(groups << 1 | 1).put(bits, start / GROUP, groups);
    }
  }

  static void putRun(int value, int count, int bits, ByteBuilder out) {
    out.putVarint((long) count << 1);
    for (int shift = 0; shift < bits; shift += Byte.SIZE) {
      out.putByte(value >>> shift);
    }
  }

  private static boolean isUniformGroup(int[] values, int start) {
    int differences = 0;
    for (int i = 1; i < GROUP; i++) {
      differences |= values[start + i] ^ values[start];
    }
    return differences == 0;
  }

  private static void putPacked(
      int[] values, int start, int groups, BytePacker packer, ByteBuilder out) {
    int groupBytes = packer.getBitWidth();
    byte[] array = out.putVarint(groups << 1 | 1).reserve(groups * groupBytes);
    for (int group = 0; group < groups; group++) {
      packer.pack8Values(values, start + group * GROUP, array, out.length() + group * groupBytes);
    }
    out.setLength(out.length() + groups * groupBytes);
  }
}
