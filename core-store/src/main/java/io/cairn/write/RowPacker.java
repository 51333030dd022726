package io.cairn.write;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.schema.BadValueException;
import io.cairn.schema.RowKey;

/**
 * Builds one {@link PackedRow} after another. The calls for a row are {@link #startKey}, {@link
 * #endKey}, {@link #endOrder}, any cells in column order, and {@link #finish}. Each throws {@link
 * BadValueException} for what no row may hold.
 */
public final class RowPacker {
  public static final int MAX_VALUE_BYTES = 16 << 20;
  public static final int MAX_ROW_BYTES = 64 << 20;

  private static final int MAX_ORDER_BYTES = 0xFFFF;

  private final boolean ownTimestamps;
  private final long originInversion;
  private final RecordPacker record = new RecordPacker();
  private final ByteBuilder out = record.startKey();
  private int mark;

  public RowPacker(RowLayout layout) {
    this.ownTimestamps = layout.ownTimestamps();
    boolean firstWins =
        layout.duplicates() == Duplicates.FIRST || layout.duplicates() == Duplicates.ERROR;
    this.originInversion = firstWins ? 0 : -1;
  }

  /** HBase refuses negative timestamps, and takes the greatest to mean "now". */
  public static boolean isTimestamp(long millis) {
    return millis >= 0 && millis < Long.MAX_VALUE;
  }

  /** Begins a row; the caller appends its key. */
  public ByteBuilder startKey() {
    return record.startKey();
  }

  /**
   * Ends the key; the caller may append a preference, of which the least wins.
   *
   * @param timestamp counts only if the layout has {@link RowLayout#ownTimestamps}
   */
  public ByteBuilder endKey(long timestamp) {
    setKeyLength();
    mark = out.length();
    if (ownTimestamps) {
      if (!isTimestamp(timestamp)) {
        throw new BadValueException("a cell cannot have the timestamp " + timestamp);
      }
      out.putLong(timestamp ^ Long.MAX_VALUE);
    }
    return out;
  }

  /** Ends the key, and with it a row that deletes all the cells of that key. */
  PackedRow finishDeletion() {
    setKeyLength();
    return finish();
  }

  private void setKeyLength() {
    RowKey.checkLength(out.length() - PackedRow.HEADER);
    record.endKey();
  }

  /** The origin is the row's place in the input: not negative, and greater for later rows. */
  public void endOrder(long origin, ByteView tags) {
    int length = out.putLong(origin ^ originInversion).length() - mark;
    if (length > MAX_ORDER_BYTES) {
      throw new BadValueException("the value that settles duplicates is longer than 64 KB");
    }
    Bytes.putShort(out.array(), PackedRow.ORDER_LENGTH, length);
    if (tags.isEmpty()) {
      out.putByte(0);
    } else {
      startValue().put(tags);
      endCell();
    }
  }

  /** Adds a cell whose value is the first bytes of a word. */
  void putCell(int column, long word, int length) {
    byte[] array = out.reserve(PackedRow.LEAST_CELL + Long.BYTES);
    int at = out.length();
    putShortHeader(array, at, column, length);
    Bytes.putLong(array, at + PackedRow.LEAST_CELL, word);
    out.setLength(at + PackedRow.LEAST_CELL + length);
  }

  void putCell(int column, ByteView value) {
    int length = value.length();
    if (length >= PackedRow.LONG_VALUE) {
      checkLong(length, (long) out.length() + length);
      out.putShort(column).putByte(PackedRow.LONG_VALUE).putInt(length).put(value);
      return;
    }
    byte[] array = out.reserve(Integer.BYTES + length);
    int at = out.length();
    putShortHeader(array, at, column, length);
    Bytes.copyLoosely(value.array(), value.offset(), array, at + PackedRow.LEAST_CELL, length);
    out.setLength(at + PackedRow.LEAST_CELL + length);
  }

  /** One store, which also clears the byte after the header. */
  private static void putShortHeader(byte[] array, int at, int column, int length) {
    Bytes.putInt(array, at, column << Short.SIZE | length << Byte.SIZE);
  }

  /** Begins a cell; the caller appends its value and calls {@link #endCell}. */
  public ByteBuilder startCell(int column) {
    out.putShort(column);
    return startValue();
  }

  private ByteBuilder startValue() {
    mark = out.putByte(0).length();
    return out;
  }

  public void endCell() {
    int length = out.length() - mark;
    if (length < PackedRow.LONG_VALUE) {
      out.array()[mark - 1] = (byte) length;
    } else {
      endLongCell(length);
    }
  }

  private void endLongCell(int length) {
    checkLong(length, out.length());
    byte[] array = out.putInt(0).array();
    System.arraycopy(array, mark, array, mark + Integer.BYTES, length);
    array[mark - 1] = (byte) PackedRow.LONG_VALUE;
    Bytes.putInt(array, mark, length);
  }

  private static void checkLong(int valueBytes, long rowBytes) {
    if (valueBytes > MAX_VALUE_BYTES) {
      throw new BadValueException("a value is longer than the limit of 16 MiB");
    }
    if (rowBytes > MAX_ROW_BYTES) {
      throw new BadValueException("the row is longer than the limit of 64 MiB");
    }
  }

  /** The row, which holds until the next {@link #startKey}. */
  public PackedRow finish() {
    return record.finish();
  }
}
