package io.cairn.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * A movable window on someone else's array: how bytes are passed without copying. Whoever hands out
 * a view says how long it holds; {@link #copy} keeps the bytes for longer.
 */
public final class ByteView {
  private static final byte[] NO_BYTES = {};
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private byte[] array = NO_BYTES;
  private int offset;
  private int length;

  public static ByteView of(byte[] array) {
    return new ByteView().set(array, 0, array.length);
  }

  public ByteView set(byte[] array, int offset, int length) {
    // The array rarely changes, and storing a reference costs a garbage collector barrier.
    if (this.array != array) {
      this.array = array;
    }
    this.offset = offset;
    this.length = length;
    return this;
  }

  public ByteView set(ByteView other) {
    return set(other.array, other.offset, other.length);
  }

  /** Moves the window within the same array. */
  public void move(int offset, int length) {
    this.offset = offset;
    this.length = length;
  }

  public byte[] array() {
    return array;
  }

  public int offset() {
    return offset;
  }

  public int length() {
    return length;
  }

  /** The offset just past the last byte. */
  public int end() {
    return offset + length;
  }

  public boolean isEmpty() {
    return length == 0;
  }

  public byte byteAt(int index) {
    return array[offset + index];
  }

  /** See {@link Bytes#prefix}. */
  public long prefix() {
    return Bytes.prefix(array, offset, length);
  }

  /** A hash of the bytes, all of whose bits are well mixed. */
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
    return Arrays.compareUnsigned(array, offset, end(), other.array, other.offset, other.end());
  }

  public int compare(ByteString other) {
    return Arrays.compareUnsigned(array, offset, end(), other.array(), 0, other.length());
  }

  public boolean contentEquals(ByteView other) {
    return Arrays.equals(array, offset, end(), other.array, other.offset, other.end());
  }

  public boolean contentEquals(ByteString other) {
    return Arrays.equals(array, offset, end(), other.array(), 0, other.length());
  }

  public ByteString copy() {
    return ByteString.wrap(toByteArray());
  }

  public byte[] toByteArray() {
    return Arrays.copyOfRange(array, offset, end());
  }

  public String toUtf8() {
    return new String(array, offset, length, UTF_8);
  }

  /** The bytes in the form of {@link BinaryText}. */
  @Override
  public String toString() {
    return BinaryText.append(new StringBuilder(), this).toString();
  }
}
