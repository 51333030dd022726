package io.cairn.cell;

import io.cairn.error.CairnException;
import java.util.Arrays;

/** A growing, reusable byte buffer. Numbers are big-endian. Growing replaces {@link #array}. */
public final class ByteBuilder {
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 32;

  private final ByteView whole = new ByteView();
  private byte[] array;
  private int length;

  public ByteBuilder() {
    this(64);
  }

  public ByteBuilder(int capacity) {
    array = new byte[capacity];
  }

  public byte[] array() {
    return array;
  }

  public int length() {
    return length;
  }

  public boolean isEmpty() {
    return length == 0;
  }

  /** Cuts the contents, or takes in bytes that were written straight into reserved room. */
  public void setLength(int length) {
    this.length = length;
  }

  public ByteBuilder clear() {
    length = 0;
    return this;
  }

  /** Makes room for {@code count} more bytes and returns the array. */
  public byte[] reserve(int count) {
    if (count > array.length - length) {
      grow(count);
    }
    return array;
  }

  private void grow(int count) {
    long needed = (long) length + count;
    if (needed > LARGEST_ARRAY) {
      throw new CairnException("a single row, cell or block needs more than 2 GB");
    }
    array = Arrays.copyOf(array, (int) Math.min(LARGEST_ARRAY, Math.max(needed, 2L * length) + 16));
  }

  public ByteBuilder putByte(int value) {
    reserve(1)[length++] = (byte) value;
    return this;
  }

  public ByteBuilder putShort(int value) {
    Bytes.putShort(reserve(Short.BYTES), length, value);
    length += Short.BYTES;
    return this;
  }

  public ByteBuilder putInt(int value) {
    Bytes.putInt(reserve(Integer.BYTES), length, value);
    length += Integer.BYTES;
    return this;
  }

  public ByteBuilder putLong(long value) {
    Bytes.putLong(reserve(Long.BYTES), length, value);
    length += Long.BYTES;
    return this;
  }

  /** Writes the first bytes of a word: the reverse of {@link Bytes#prefix}. */
  public ByteBuilder putPrefix(long word, int count) {
    Bytes.putLong(reserve(Long.BYTES), length, word);
    length += count;
    return this;
  }

  /** Writes an unsigned number in base 128, lowest seven bits first. */
  public ByteBuilder putVarint(long value) {
    byte[] out = reserve(10);
    long rest = value;
    while ((rest & ~0x7FL) != 0) {
      out[length++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    out[length++] = (byte) rest;
    return this;
  }

  /** Appends bytes that lie outside this builder. */
  public ByteBuilder put(byte[] bytes, int offset, int count) {
    Bytes.copyLoosely(bytes, offset, reserve(count), length, count);
    length += count;
    return this;
  }

  public ByteBuilder put(byte[] bytes) {
    return put(bytes, 0, bytes.length);
  }

  public ByteBuilder put(ByteView bytes) {
    return put(bytes.array(), bytes.offset(), bytes.length());
  }

  public ByteBuilder put(ByteString bytes) {
    return put(bytes.array());
  }

  /** The contents, as one view that every call moves. It holds until the builder changes. */
  public ByteView view() {
    return whole.set(array, 0, length);
  }

  public ByteString copy() {
    return view().copy();
  }
}
