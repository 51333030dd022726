package io.cairn.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * A movable window on someone else's array: how bytes are passed without copying. Whoever hands out
 * a view says how long it holds; {@link #copy} keeps the bytes for longer.
 */
public final class ByteView {
  private static final byte[] NO_BYTES = {};
  static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private byte[] array = NO_BYTES;
  private int offset;
  private int length;

  /** A view on no bytes. */
  public ByteView() {}

  /** A view on a whole array. */
  public static ByteView of(byte[] array) {
    return new ByteView().set(array, 0, array.length);
  }

  /** Moves the window to a part of an array. */
  public ByteView set(byte[] array, int offset, int length) {
    // The array rarely changes, and storing a reference costs a garbage collector barrier.
    if (this.array != array) {
      this.array = array;
    }
    this.offset = offset;
    this.length = length;
    return this;
  }

  /** Moves the window to where another is. */
  public ByteView set(ByteView other) {
    return set(other.array, other.offset, other.length);
  }

  /** Moves the window to a whole string. */
  public ByteView set(ByteString bytes) {
    return set(bytes.array(), 0, bytes.length());
  }

  /**
   * Moves the window within the same array.
   *
   * @hidden
   */
  public void move(int offset, int length) {
    this.offset = offset;
    this.length = length;
  }

  /** The array that the window is on: read it, never write it. */
  public byte[] array() {
    return array;
  }

  /** Where in the array the first byte is. */
  public int offset() {
    return offset;
  }

  /** The number of bytes. */
  public int length() {
    return length;
  }

  /** The offset just past the last byte. */
  public int end() {
    return offset + length;
  }

  /** Whether it has no bytes. */
  public boolean isEmpty() {
    return length == 0;
  }

  /** A byte, counted from the start of the window. */
  public byte byteAt(int index) {
    return array[offset + index];
  }

  /**
   * See {@link Bytes#prefix}.
   *
   * @hidden
   */
  public long prefix() {
    return Bytes.prefix(array, offset, length);
  }

  /**
   * A hash of the bytes, all of whose bits are well mixed.
   *
   * @hidden
   */
  public int hash() {
    long mixed = length;
    for (int at = 0; at < length; at += Long.BYTES) {
      mixed = (mixed ^ Bytes.prefix(array, offset + at, length - at)) * GOLDEN_RATIO;
      mixed ^= mixed >>> Integer.SIZE;
    }
    return (int) ((mixed * GOLDEN_RATIO) >>> Integer.SIZE);
  }

  /** Unsigned lexicographic order. */
  public int compare(ByteView other) {
    return compare(other.array, other.offset, other.length);
  }

  /** The same with a string. */
  public int compare(ByteString other) {
    return compare(other.array(), 0, other.length());
  }

  /** Most families and qualifiers fit a word, and comparing that costs much less than a loop. */
  private int compare(byte[] bytes, int from, int count) {
    if (length > Long.BYTES && count > Long.BYTES) {
      return Arrays.compareUnsigned(array, offset, end(), bytes, from, from + count);
    }
    int order = Long.compareUnsigned(prefix(), Bytes.prefix(bytes, from, count));
    return order != 0 ? order : length - count;
  }

  /** Whether both show the same bytes. */
  public boolean contentEquals(ByteView other) {
    return length == other.length && compare(other) == 0;
  }

  /** The same with a string. */
  public boolean contentEquals(ByteString other) {
    return length == other.length() && compare(other) == 0;
  }

  /** The bytes, to keep. */
  public ByteString copy() {
    return ByteString.wrap(toByteArray());
  }

  /** The bytes in a new array. */
  public byte[] toByteArray() {
    return Arrays.copyOfRange(array, offset, end());
  }

  /** The bytes read as UTF-8. */
  public String toUtf8() {
    return new String(array, offset, length, UTF_8);
  }

  /** The bytes in the form of {@link BinaryText}. */
  @Override
  public String toString() {
    return BinaryText.of(this);
  }
}
