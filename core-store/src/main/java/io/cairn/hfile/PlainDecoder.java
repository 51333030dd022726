package io.cairn.hfile;

import static io.cairn.hfile.Format.check;

import io.cairn.cell.Bytes;
import io.cairn.cell.CellType;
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

  @Override
  void takeRows(RowRun run) {
    byte[] in = bytes;
    int at = position;
    int column = run.begin(cell);
    while (column != RowRun.IRREGULAR && at < end) {
      int key = at + LENGTHS;
      if (!repeatsRow(key)) {
        run.endRow(column);
        position = at;
        readHead(key);
        if (!run.startRow(row)) {
          break;
        }
        column = RowRun.START;
      }
      int keyLength = Bytes.getInt(in, at);
      int valueLength = Bytes.getInt(in, at + Integer.BYTES);
      checkLengths(key, keyLength, valueLength);
      int valueStart = key + keyLength;
      at = valueStart + valueLength;
      if (in[valueStart - 1] != CellType.PUT
          || !run.admits(Bytes.getLong(in, valueStart - Keys.SUFFIX))
          || (hasTags && Bytes.getUnsignedShort(in, at) != 0)) {
        break;
      }
      at += hasTags ? Short.BYTES : 0;
      at += hasSequences ? VLong.sizeFrom(in[at]) : 0;
      int qualifierLength = keyLength - headLength - Keys.SUFFIX;
      column = run.add(column, 0, qualifierLength, in, key + headLength, valueStart, valueLength);
    }
    if (run.rows() > 0) {
      decode(true);
    }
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
