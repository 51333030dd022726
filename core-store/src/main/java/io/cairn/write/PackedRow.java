package io.cairn.write;

import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import java.util.Arrays;

/**
 * A movable view on a row in the form in which it is shuffled and sorted. It is never stored.
 *
 * <pre>
 * row     i32 length of the row, u16 length of key, u16 length of order, key, order, tags, cell*
 * order   [i64 inverted timestamp] [preference] i64 origin; among equal keys the least order wins
 * tags    a value, which every cell of the row takes as its tags
 * cell    u16 position in the layout's columns, value; in the order of those positions
 * value   u8 length, bytes; or FF, i32 length, bytes
 * </pre>
 *
 * <p>A deletion ends after its key. Having no order, it comes before all other rows with that key.
 */
public final class PackedRow {
  static final int KEY_LENGTH = 4;
  static final int ORDER_LENGTH = 6;
  static final int HEADER = 8;
  static final int LEAST_CELL = Short.BYTES + 1;
  static final int LONG_VALUE = 0xFF;

  private final ByteView whole = new ByteView();
  private final ByteView key = new ByteView();
  private int position;

  /** The length of the row that starts at {@code offset}. */
  static int length(byte[] array, int offset) {
    return Bytes.getInt(array, offset);
  }

  static int keyLength(byte[] array, int offset) {
    return Bytes.getUnsignedShort(array, offset + KEY_LENGTH);
  }

  /** Orders rows by key, and those with equal keys from the winner down. */
  static int compare(byte[] a, int aOffset, byte[] b, int bOffset) {
    int aKeyEnd = aOffset + HEADER + keyLength(a, aOffset);
    int bKeyEnd = bOffset + HEADER + keyLength(b, bOffset);
    int order = Arrays.compareUnsigned(a, aOffset + HEADER, aKeyEnd, b, bOffset + HEADER, bKeyEnd);
    return order != 0
        ? order
        : Arrays.compareUnsigned(
            a, aKeyEnd, orderEnd(a, aOffset), b, bKeyEnd, orderEnd(b, bOffset));
  }

  private static int orderEnd(byte[] array, int offset) {
    int orderLength = Bytes.getUnsignedShort(array, offset + ORDER_LENGTH);
    return offset + HEADER + keyLength(array, offset) + orderLength;
  }

  /** Moves to the row that starts at {@code offset}. */
  PackedRow set(byte[] array, int offset) {
    whole.set(array, offset, length(array, offset));
    key.set(array, offset + HEADER, keyLength(array, offset));
    return this;
  }

  public ByteView bytes() {
    return whole;
  }

  public ByteView key() {
    return key;
  }

  int compareTo(PackedRow other) {
    return compare(whole.array(), whole.offset(), other.whole.array(), other.whole.offset());
  }

  public boolean isDeletion() {
    return key.end() == whole.end();
  }

  /** The timestamp of a row whose layout has {@link RowLayout#ownTimestamps}. */
  long timestamp() {
    return Bytes.getLong(key.array(), key.end()) ^ Long.MAX_VALUE;
  }

  /** The origin of a row that was packed for {@link Duplicates#ERROR}. */
  long origin() {
    return Bytes.getLong(whole.array(), bodyStart() - Long.BYTES);
  }

  boolean hasSameCells(PackedRow other) {
    return Arrays.equals(
        whole.array(),
        bodyStart(),
        whole.end(),
        other.whole.array(),
        other.bodyStart(),
        other.whole.end());
  }

  /** For a row without tags. */
  public boolean hasCells() {
    return bodyStart() + 1 < whole.end();
  }

  /** Reads the tags, and leaves the view before the first cell. */
  public void startCells(ByteView tags) {
    position = bodyStart();
    readValue(tags);
  }

  /** Reads the next cell's value, and returns its column, or -1 after the last. */
  public int nextCell(ByteView value) {
    if (position == whole.end()) {
      return -1;
    }
    int column = Bytes.getUnsignedShort(whole.array(), position);
    position += Short.BYTES;
    readValue(value);
    return column;
  }

  private void readValue(ByteView value) {
    byte[] array = whole.array();
    int length = array[position++] & 0xFF;
    if (length == LONG_VALUE) {
      length = Bytes.getInt(array, position);
      position += Integer.BYTES;
    }
    value.set(array, position, length);
    position += length;
  }

  private int bodyStart() {
    return orderEnd(whole.array(), whole.offset());
  }
}
