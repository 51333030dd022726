package io.cairn.cell;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Neighbouring <i>regular</i> rows of one family, as places of their values in one array. A regular
 * row has only puts without tags, at most one in each of some known columns, all within a range of
 * timestamps: no rule of reading hides any of it. Most rows of most tables are regular, and a
 * decoder that takes many at once keeps its state in registers, and never spells out a qualifier.
 *
 * <p>A reader calls {@link #clear}, has a cursor fill the run, and reads it before that moves on.
 */
public final class RowRun {
  /** What the methods that find a column return if the row is not regular. */
  public static final int IRREGULAR = -2;

  /** Stands for the column before a row's first. */
  public static final int START = -1;

  private static final long ABSENT = -1;
  private static final int MOST_VALUES = 8192;

  private final int width;
  private final int capacity;

  // For each column: its qualifier, padded for reading by words; that qualifier's length; and how
  // many bytes it shares with the one before.
  private final byte[][] qualifiers;
  private final int[] lengths;
  private final int[] overlaps;

  /** Row after row, each value's offset above its length. */
  private final long[] values;

  private final ByteBuilder keys = new ByteBuilder();
  private final int[] keyEnds;
  private byte[] array = {};
  private int rows;
  private int mostRows;
  private long oldest;
  private long newest;
  private @Nullable ByteView stopRow;

  /** The qualifiers must be sorted and distinct. */
  public RowRun(List<ByteString> columns) {
    width = columns.size();
    capacity = MOST_VALUES / (width + 1) + 1;
    qualifiers = new byte[width][];
    lengths = new int[width];
    overlaps = new int[width];
    for (int i = 0; i < width; i++) {
      byte[] qualifier = columns.get(i).array();
      qualifiers[i] = Arrays.copyOf(qualifier, qualifier.length + Long.BYTES);
      lengths[i] = qualifier.length;
      overlaps[i] = i == 0 ? 0 : Arrays.mismatch(qualifier, columns.get(i - 1).array());
    }
    values = new long[capacity * width];
    keyEnds = new int[capacity + 1];
  }

  /** Empties the run, for up to this many rows. */
  public void clear(int mostRows) {
    this.mostRows = Math.min(mostRows, capacity);
    rows = 0;
    keys.clear();
  }

  /** Admits the timestamps from one to another, and the rows before {@code stopRow}, if any. */
  public void admit(long oldest, long newest, @Nullable ByteView stopRow) {
    this.oldest = oldest;
    this.newest = newest;
    this.stopRow = stopRow;
  }

  public int rows() {
    return rows;
  }

  public ByteView key(int row, ByteView into) {
    return into.set(keys.array(), keyEnds[row], keyEnds[row + 1] - keyEnds[row]);
  }

  /** Points a view at a value; false if the row has no cell in that column. */
  public boolean value(int row, int column, ByteView into) {
    long place = values[row * width + column];
    into.set(array, (int) (place >>> Integer.SIZE), (int) place);
    return place != ABSENT;
  }

  // The rest is for decoders.

  /** Begins the run with a cell that starts a row, and returns the cell's column. */
  public int begin(Cell first) {
    ByteView qualifier = first.qualifier();
    ByteView value = first.value();
    array = value.array();
    boolean regular =
        first.type() == CellType.PUT
            && first.tags().isEmpty()
            && admits(first.timestamp())
            && startRow(first.row());
    return regular
        ? add(
            START,
            0,
            qualifier.length(),
            qualifier.array(),
            qualifier.offset(),
            value.offset(),
            value.length())
        : IRREGULAR;
  }

  public boolean admits(long timestamp) {
    return timestamp >= oldest && timestamp <= newest;
  }

  /** False if the run is full, or must end before this row. */
  public boolean startRow(ByteView key) {
    if (rows == mostRows || (stopRow != null && key.compare(stopRow) >= 0)) {
      return false;
    }
    keyEnds[rows + 1] = keys.put(key).length();
    return true;
  }

  /**
   * Adds a value to the open row, and returns its column, which must come after the last.
   *
   * @param shared how many bytes the qualifier takes from that of column {@code last}
   * @param rest has its other bytes at {@code restOffset}, and at least eight bytes from there
   */
  public int add(
      int last, int shared, int length, byte[] rest, int restOffset, int offset, int valueLength) {
    int base = rows * width;
    for (int column = last + 1; column < width && overlaps[column] >= shared; column++) {
      if (lengths[column] == length && endsWith(column, shared, rest, restOffset)) {
        values[base + column] = (long) offset << Integer.SIZE | valueLength;
        return column;
      }
      values[base + column] = ABSENT;
    }
    return IRREGULAR;
  }

  private boolean endsWith(int column, int shared, byte[] rest, int restOffset) {
    byte[] qualifier = qualifiers[column];
    int count = lengths[column] - shared;
    if (count > Long.BYTES) {
      return Arrays.equals(qualifier, shared, shared + count, rest, restOffset, restOffset + count);
    }
    long difference = Bytes.getLong(qualifier, shared) ^ Bytes.getLong(rest, restOffset);
    return Long.numberOfLeadingZeros(difference) >= count * Byte.SIZE;
  }

  /** Completes the open row. One that is never completed is not a part of the run. */
  public void endRow(int last) {
    int base = rows++ * width;
    for (int column = last + 1; column < width; column++) {
      values[base + column] = ABSENT;
    }
  }
}
