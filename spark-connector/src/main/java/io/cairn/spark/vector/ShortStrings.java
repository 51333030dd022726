package io.cairn.spark.vector;

import io.cairn.cell.Bytes;
import java.util.Arrays;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Gives Spark the same object for each short value that a column repeats. Making a UTF8String costs
 * several memory fences, and one that is kept also keeps what Spark has found out about it, such as
 * its length in characters. A column that seldom repeats is soon left alone.
 */
final class ShortStrings {
  private static final int SLOT_BITS = 9;
  private static final int LONGEST = 2 * Long.BYTES - 1;
  private static final int TRIAL = 4096;

  // A slot keeps the first value that falls on it, as two words of which the last byte is the
  // length.
  private final long[] words = new long[2 << SLOT_BITS];
  private final @Nullable UTF8String[] strings = new UTF8String[1 << SLOT_BITS];
  private int credit = TRIAL;

  UTF8String get(byte[] data, int offset, int length) {
    if (credit <= 0 || length > LONGEST) {
      return view(data, offset, length);
    }
    long first = Bytes.prefix(data, offset, length);
    long second =
        (length > Long.BYTES ? Bytes.prefix(data, offset + Long.BYTES, length - Long.BYTES) : 0)
            | length;
    int slot =
        (int)
            (((first ^ Long.rotateLeft(second, 29)) * 0x9E3779B97F4A7C15L)
                >>> (Long.SIZE - SLOT_BITS));
    UTF8String known = strings[slot];
    if (known == null) {
      words[2 * slot] = first;
      words[2 * slot + 1] = second;
      known = UTF8String.fromBytes(Arrays.copyOfRange(data, offset, offset + length));
      strings[slot] = known;
    }
    if (words[2 * slot] == first && words[2 * slot + 1] == second) {
      credit = Math.min(TRIAL, credit + 1);
      return known;
    }
    credit--;
    return view(data, offset, length);
  }

  /** Spark's clone of a string that fills its array would share that array. */
  private static UTF8String view(byte[] data, int offset, int length) {
    return UTF8String.fromBytes(length == data.length ? data.clone() : data, offset, length);
  }
}
