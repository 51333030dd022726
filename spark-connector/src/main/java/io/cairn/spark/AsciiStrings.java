package io.cairn.spark;

import io.cairn.cell.Bytes;
import java.util.Arrays;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Lends Spark the same objects, batch after batch, for a column's ASCII values. Making a UTF8String
 * costs several memory fences, and Spark then goes through its bytes one by one to count or
 * validate characters. It keeps what it finds in the object, and all of that is the same for any
 * ASCII text of one length. So a string of that length only needs new bytes.
 */
final class AsciiStrings {
  private static final int LONGEST = 64;
  private static final long HIGH_BITS = 0x8080808080808080L;

  // By length: the strings, and how many of them the batch has borrowed.
  private final UTF8String[][] strings = new UTF8String[LONGEST + 1][];
  private final int[] lent = new int[LONGEST + 1];
  private int room;
  private int count;

  AsciiStrings() {
    Arrays.fill(strings, new UTF8String[0]);
  }

  /** Takes all strings back, as the vector has been filled anew. */
  void refilled(int rows) {
    Arrays.fill(lent, 0);
    room = Math.max(room, 2 * rows);
  }

  /** A string that holds until the next batch. */
  UTF8String get(byte[] data, int offset, int length) {
    UTF8String string = length <= LONGEST ? idle(length) : null;
    if (string != null && copyAscii(data, offset, length, (byte[]) string.getBaseObject())) {
      lent[length]++;
      return string;
    }
    // Spark's clone of a string that fills its array shares that array.
    return UTF8String.fromBytes(length == data.length ? data.clone() : data, offset, length);
  }

  private @Nullable UTF8String idle(int length) {
    return lent[length] < strings[length].length || grow(length)
        ? strings[length][lent[length]]
        : null;
  }

  private boolean grow(int length) {
    int size = strings[length].length;
    int more = Math.min(size / 2 + 1, room - count);
    if (more == 0) {
      return false;
    }
    count += more;
    strings[length] = Arrays.copyOf(strings[length], size + more);
    for (int i = size; i < size + more; i++) {
      // Whole words, and never just the string's length.
      byte[] array = new byte[(length / Long.BYTES + 1) * Long.BYTES];
      strings[length][i] = UTF8String.fromBytes(array, 0, length);
    }
    return true;
  }

  private static boolean copyAscii(byte[] data, int offset, int length, byte[] into) {
    long bits = 0;
    int at = 0;
    for (; length - at > Long.BYTES; at += Long.BYTES) {
      long word = Bytes.getLong(data, offset + at);
      Bytes.putLong(into, at, word);
      bits |= word;
    }
    long last = Bytes.prefix(data, offset + at, length - at);
    Bytes.putLong(into, at, last);
    return ((bits | last) & HIGH_BITS) == 0;
  }
}
