package io.cairn.hfile;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.Cell;
import java.util.Arrays;
import java.util.List;

/**
 * Ascending rows of one family, as places in one array. Each has one timestamp, and puts without
 * tags in some of the known columns. Nearly all rows of a bulk load are such, and a writer that
 * takes many at once need not compare their cells' keys, and keeps its state in registers.
 *
 * <p>A producer calls {@link #clear}, and then for each row {@link #add} and {@link #endRow}.
 */
public final class PutRows {
  private final ByteString family;

  // Padded, to be read by words.
  private final byte[][] qualifiers;
  private final int[] qualifierLengths;
  private final long[] qualifierWords;

  private byte[] array = {};
  private int rows;
  private int cells;

  /** The bytes of all keys and values so far, as the encoding NONE would store them. */
  private long keyBytes;

  private long valueBytes;

  // For each row.
  private int[] keyOffsets = new int[1];
  private int[] keyLengths = new int[1];
  private int[] shared = new int[1];
  private long[] timestamps = new long[1];

  // For each row, and one more: what lies before it.
  private int[] cellsBefore = new int[1];
  private long[] keyBytesBefore = new long[1];
  private long[] valueBytesBefore = new long[1];

  // For each cell.
  private int[] columns = new int[0];
  private int[] valueOffsets = new int[0];
  private int[] valueLengths = new int[0];

  /** The qualifiers ascend, and a column is a position among them. */
  public PutRows(ByteString family, List<ByteString> qualifiers) {
    this.family = family;
    this.qualifiers =
        qualifiers.stream()
            .map(name -> Arrays.copyOf(name.array(), name.length() + 2 * Long.BYTES))
            .toArray(byte[][]::new);
    this.qualifierLengths = qualifiers.stream().mapToInt(ByteString::length).toArray();
    this.qualifierWords = qualifiers.stream().mapToLong(name -> name.view().prefix()).toArray();
  }

  /** Forgets the rows, and makes room for so many rows and cells. */
  public void clear(int mostRows, int mostCells) {
    rows = 0;
    cells = 0;
    keyBytes = 0;
    valueBytes = 0;
    if (keyOffsets.length <= mostRows) {
      keyOffsets = new int[2 * mostRows];
      keyLengths = new int[2 * mostRows];
      shared = new int[2 * mostRows];
      timestamps = new long[2 * mostRows];
      cellsBefore = new int[2 * mostRows];
      keyBytesBefore = new long[2 * mostRows];
      valueBytesBefore = new long[2 * mostRows];
    }
    if (columns.length < mostCells) {
      columns = new int[2 * mostCells];
      valueOffsets = new int[2 * mostCells];
      valueLengths = new int[2 * mostCells];
    }
  }

  /** Adds a put, in a later column than the row's last. */
  public void add(int column, ByteView value) {
    columns[cells] = column;
    valueOffsets[cells] = value.offset();
    valueLengths[cells++] = value.length();
    keyBytes += qualifierLengths[column];
    valueBytes += value.length();
  }

  /** Completes a row, unless it has no put. The array of its key holds all rows so far. */
  public void endRow(ByteView key, long timestamp) {
    int count = cells - cellsBefore[rows];
    if (count == 0) {
      return;
    }
    if (array != key.array()) {
      array = key.array();
    }
    keyOffsets[rows] = key.offset();
    keyLengths[rows] = key.length();
    timestamps[rows] = timestamp;
    shared[rows] = rows == 0 ? 0 : sharedWithLast(key);
    keyBytes += (long) count * (Keys.OVERHEAD + key.length() + family.length());
    cellsBefore[++rows] = cells;
    keyBytesBefore[rows] = keyBytes;
    valueBytesBefore[rows] = valueBytes;
  }

  private int sharedWithLast(ByteView key) {
    int last = keyOffsets[rows - 1];
    int lastLength = keyLengths[rows - 1];
    int same = Arrays.mismatch(array, last, last + lastLength, array, key.offset(), key.end());
    if (same < 0 || !Keys.ascends(array, last, lastLength, key, same)) {
      throw new IllegalArgumentException("the row " + key + " is out of order");
    }
    return Keys.sharedByRows(lastLength, key.length(), same);
  }

  public int rows() {
    return rows;
  }

  /** The number of a row's first cell. Cells are numbered row after row. */
  public int firstCell(int row) {
    return cellsBefore[row];
  }

  /** Points a cell at one of a row's puts. */
  public Cell cell(int row, int number, Cell into) {
    key(row, into.row());
    into.family().set(family);
    into.qualifier().set(qualifiers[columns[number]], 0, qualifierLengths[columns[number]]);
    into.value().set(array, valueOffsets[number], valueLengths[number]);
    into.setTimestamp(timestamps[row]);
    return into;
  }

  // The rest is for the writer.

  byte[] array() {
    return array;
  }

  int familyLength() {
    return family.length();
  }

  ByteView key(int row, ByteView into) {
    return into.set(array, keyOffsets[row], keyLengths[row]);
  }

  /** How many bytes a row's serialized keys share with those of the row before. */
  int shared(int row) {
    return shared[row];
  }

  long timestamp(int row) {
    return timestamps[row];
  }

  long keyBytes(int from, int to) {
    return keyBytesBefore[to] - keyBytesBefore[from];
  }

  long valueBytes(int from, int to) {
    return valueBytesBefore[to] - valueBytesBefore[from];
  }

  int cells(int from, int to) {
    return cellsBefore[to] - cellsBefore[from];
  }

  /** The size of some rows with no encoding, in a file that may have room for tags. */
  long plainSize(int from, int to, boolean tags) {
    return (long) (PlainDecoder.LENGTHS + (tags ? Short.BYTES : 0)) * cells(from, to)
        + keyBytes(from, to)
        + valueBytes(from, to);
  }

  int column(int cell) {
    return columns[cell];
  }

  int valueOffset(int cell) {
    return valueOffsets[cell];
  }

  int valueLength(int cell) {
    return valueLengths[cell];
  }

  int qualifierLength(int column) {
    return qualifierLengths[column];
  }

  /** How many bytes a column's qualifier shares with that of an earlier one. */
  int overlap(int earlier, int column) {
    long difference = qualifierWords[earlier] ^ qualifierWords[column];
    int length = qualifierLengths[earlier];
    return difference != 0
        ? Math.min(Long.numberOfLeadingZeros(difference) / Byte.SIZE, length)
        : Arrays.mismatch(
            qualifiers[earlier], 0, length, qualifiers[column], 0, qualifierLengths[column]);
  }

  /** Writes a qualifier from its byte {@code skipped} on, and may spoil some bytes beyond it. */
  int putQualifier(byte[] bytes, int at, int column, int skipped) {
    int length = qualifierLengths[column];
    if (length <= Long.BYTES) {
      Bytes.putLong(bytes, at, qualifierWords[column] << (skipped * Byte.SIZE));
    } else {
      Bytes.copyLoosely(qualifiers[column], skipped, bytes, at, length - skipped);
    }
    return at + length - skipped;
  }
}
