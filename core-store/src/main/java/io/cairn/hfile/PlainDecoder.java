package io.cairn.hfile;

import static io.cairn.hfile.Format.check;

import io.cairn.cell.Bytes;
import io.cairn.cell.CellType;
import io.cairn.cell.KnownColumns;
import io.cairn.cell.RowRun;
import java.util.Arrays;

/** Reads what {@link PlainEncoder} writes, with no copy. */
class PlainDecoder extends BlockDecoder {
  static final int LENGTHS = 2 * Integer.BYTES;

  /** The length of the current key up to its qualifier. */
  private int headLength;

  PlainDecoder(CellFormat format) {
    super(format);
  }

  @Override
  void decodeFirst() {
    row.set(bytes, 0, 0);
    family.set(bytes, 0, 0);
    qualifier.set(bytes, 0, 0);
    decode(true);
  }

  @Override
  boolean decodeNext() {
    boolean startsRow = !repeatsRow(position + LENGTHS);
    decode(startsRow);
    return startsRow;
  }

  /** Compares the rows with their lengths, and from the end, where neighbours tend to differ. */
  private boolean repeatsRow(int key) {
    byte[] bytes = this.bytes;
    int length = Keys.ROW_OFFSET + row.length();
    int previous = row.offset() - Keys.ROW_OFFSET;
    if (length <= Long.BYTES) {
      long difference = Bytes.getLong(bytes, key) ^ Bytes.getLong(bytes, previous);
      return difference >>> (Long.SIZE - length * Byte.SIZE) == 0;
    }
    if (length > 4 * Long.BYTES) {
      return length <= end - key
          && Arrays.equals(bytes, key, key + length, bytes, previous, previous + length);
    }
    int last = length - Long.BYTES;
    return (difference(key, previous, last)
            | difference(key, previous, Math.min(last, 2 * Long.BYTES))
            | difference(key, previous, Math.min(last, Long.BYTES))
            | difference(key, previous, 0))
        == 0;
  }

  private long difference(int left, int right, int offset) {
    return Bytes.getLong(bytes, left + offset) ^ Bytes.getLong(bytes, right + offset);
  }

  /**
   * Cells are sorted, so all between two of one row belong to it. While a cell has a later column
   * and the same last bytes of its row, it is therefore only presumed to be of that row, and the
   * last such cell is checked.
   */
  @Override
  void takeRows(RowRun run) {
    KnownColumns columns = run.columns();
    byte[] in = bytes;
    int at = position;
    int lastKey = row.offset() - Keys.ROW_OFFSET;
    int tail = tailOfRow(lastKey);
    int base = 0;
    int column = run.begin(cell, hasSequences);
    while (column != KnownColumns.NONE && at < end) {
      long lengths = Bytes.getLong(in, at);
      int keyLength = (int) (lengths >> Integer.SIZE);
      int valueLength = (int) lengths;
      int key = at + LENGTHS;
      int valueStart = key + keyLength;
      if (keyLength < 0 || valueLength < 0 || (long) keyLength + valueLength > end - key) {
        break;
      }
      int type = in[valueStart - 1];
      int qualifierLength = keyLength - headLength - Keys.SUFFIX;
      column =
          type == CellType.PUT && qualifierLength >= 0 && tailOfRow(key) == tail
              ? columns.findAfter(column, 0, qualifierLength, in, key + headLength)
              : KnownColumns.NONE;
      if (column == KnownColumns.NONE) {
        if (!repeatsRow(lastKey) || repeatsRow(key)) {
          break;
        }
        position = at;
        readHead(key);
        checkLengths(key, keyLength, valueLength);
        if (!run.endRow()) {
          break;
        }
        base = run.startRow(row);
        tail = tailOfRow(key);
        qualifierLength = keyLength - headLength - Keys.SUFFIX;
        column =
            type == CellType.PUT
                ? columns.findAfter(KnownColumns.MARKER, 0, qualifierLength, in, key + headLength)
                : run.findMarker(type, qualifierLength);
      }
      long timestamp = Bytes.getLong(in, valueStart - Keys.SUFFIX);
      lastKey = key;
      at = valueStart + valueLength;
      if (column == KnownColumns.NONE
          || !run.admits(timestamp)
          || (hasTags && Bytes.getUnsignedShort(in, at) != 0)) {
        break;
      }
      run.set(base + column, valueStart, valueLength, timestamp);
      at += hasTags ? Short.BYTES : 0;
      if (hasSequences) {
        run.setSequence(base + column, VLong.read(in, at));
        at += VLong.sizeFrom(in[at]);
      }
    }
    if (run.rows() > 0) {
      decode(true);
    }
  }

  @Override
  boolean storesItsRow() {
    int head = row.offset() - Keys.ROW_OFFSET;
    int own = qualifier.offset() - headLength;
    return Arrays.equals(bytes, head, head + headLength, bytes, own, own + headLength);
  }

  /** The last four bytes of a key's row and its length, if that is as long as the current one. */
  private int tailOfRow(int key) {
    return Bytes.getInt(bytes, key + Math.max(0, Keys.ROW_OFFSET + row.length() - Integer.BYTES));
  }

  private void readHead(int key) {
    int rowLength = Bytes.getUnsignedShort(bytes, key);
    int familyStart = key + Keys.ROW_OFFSET + rowLength + 1;
    int familyLength = bytes[familyStart - 1] & 0xFF;
    row.move(key + Keys.ROW_OFFSET, rowLength);
    family.move(familyStart, familyLength);
    headLength = familyStart + familyLength - key;
  }

  private void checkLengths(int key, int keyLength, int valueLength) {
    check(
        keyLength >= headLength + Keys.SUFFIX
            && valueLength >= 0
            && (long) keyLength + valueLength <= end - key,
        "has a cell whose lengths disagree");
  }

  final void decode(boolean startsRow) {
    byte[] bytes = this.bytes;
    long lengths = Bytes.getLong(bytes, position);
    int keyLength = (int) (lengths >> Integer.SIZE);
    int valueLength = (int) lengths;
    int key = position + LENGTHS;
    if (startsRow) {
      readHead(key);
    }
    checkLengths(key, keyLength, valueLength);
    int valueStart = key + keyLength;
    qualifier.move(key + headLength, keyLength - headLength - Keys.SUFFIX);
    cell.setTimestamp(Bytes.getLong(bytes, valueStart - Keys.SUFFIX));
    setType(bytes[valueStart - 1] & 0xFF);
    value.move(valueStart, valueLength);
    position = valueStart + valueLength;
    if (hasTags) {
      int length = readShort();
      tags.move(skip(length), length);
    }
    if (hasSequences) {
      readSequence();
    }
  }
}
