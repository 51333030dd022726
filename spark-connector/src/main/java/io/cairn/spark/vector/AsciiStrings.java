package io.cairn.spark.vector;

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
  /** Bytes are copied in pieces of this size, so an array is never just as long as its string. */
  private static final int PIECE = 2 * Long.BYTES;

  private static final int LONGEST = 16 * PIECE - 1;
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

  /**
   * A string that holds until the next batch; null unless the value and its neighbour are ASCII.
   */
  @Nullable UTF8String lend(byte[] data, int offset, int length) {
    if (length > LONGEST || offset > data.length - arraySize(length)) {
      return null;
    }
    int index = lent[length];
    if (index == strings[length].length && !grow(length)) {
      return null;
    }
    UTF8String string = strings[length][index];
    byte[] array = (byte[]) string.getBaseObject();
    long bits = copyPiece(data, offset, array, 0);
    if (length > PIECE) {
      bits |= copyPiece(data, offset, array, PIECE);
      for (int at = 2 * PIECE; at < length; at += PIECE) {
        bits |= copyPiece(data, offset, array, at);
      }
    }
    if ((bits & HIGH_BITS) != 0) {
      return null;
    }
    lent[length] = index + 1;
    return string;
  }

  private static int arraySize(int length) {
    return (length | (PIECE - 1)) + 1;
  }

  /** Returns the bits that are set in either word. */
  private static long copyPiece(byte[] data, int offset, byte[] into, int at) {
    long first = Bytes.getLong(data, offset + at);
    long second = Bytes.getLong(data, offset + at + Long.BYTES);
    Bytes.putLong(into, at, first);
    Bytes.putLong(into, at + Long.BYTES, second);
    return first | second;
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
      strings[length][i] = UTF8String.fromBytes(new byte[arraySize(length)], 0, length);
    }
    return true;
  }
}
