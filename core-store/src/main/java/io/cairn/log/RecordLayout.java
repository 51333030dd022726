package io.cairn.log;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Bytes;
import io.cairn.cell.FlatRow;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * One record of a log file: rows that were written together.
 *
 * <pre>
 * record = header, (i32 length, flat row)...
 * header = u32 checksum of the header, i32 length of the rows, u32 checksum of the rows,
 *          i64 offset up to which the file was known to be on disk, i64 latest stamp so far
 * </pre>
 *
 * The header's checksum also covers the file's name and the record's offset, so that neither a
 * stale block of the disk nor a value that holds a record can pass for one.
 */
final class RecordLayout {
  static final int LENGTH = 4;
  static final int ROWS_CHECKSUM = 8;
  static final int SYNCED = 12;
  static final int STAMP = 20;
  static final int HEADER_SIZE = 28;

  private final CRC32C checksum = new CRC32C();
  private final ByteBuilder place;

  RecordLayout(String file) {
    place = new ByteBuilder().putLong(0).put(ByteString.utf8(file));
  }

  /** Appends a record that is to stand at an offset of the file. */
  void write(List<FlatRow> rows, long offset, long synced, long stamp, ByteBuilder out) {
    int start = out.length();
    int size = HEADER_SIZE;
    for (FlatRow row : rows) {
      size += Integer.BYTES + row.size();
    }
    out.reserve(size);
    out.putInt(0).putInt(0).putInt(0).putLong(synced).putLong(stamp);
    for (FlatRow row : rows) {
      out.putInt(row.size()).put(row.array());
    }
    byte[] bytes = out.array();
    int length = out.length() - start - HEADER_SIZE;
    Bytes.putInt(bytes, start + LENGTH, length);
    Bytes.putInt(bytes, start + ROWS_CHECKSUM, rowsChecksum(bytes, start, length));
    Bytes.putInt(bytes, start, headerChecksum(bytes, start, offset));
  }

  /** The size of the whole, sound record at {@code start} and at that offset of the file, or 0. */
  int sizeAt(byte[] bytes, int start, long offset) {
    int room = bytes.length - start - HEADER_SIZE;
    int length = room < 0 ? 0 : Bytes.getInt(bytes, start + LENGTH);
    boolean sound =
        length > 0
            && length <= room
            && Bytes.getInt(bytes, start) == headerChecksum(bytes, start, offset)
            && Bytes.getInt(bytes, start + ROWS_CHECKSUM) == rowsChecksum(bytes, start, length);
    return sound ? HEADER_SIZE + length : 0;
  }

  private int headerChecksum(byte[] bytes, int start, long offset) {
    Bytes.putLong(place.array(), 0, offset);
    checksum.reset();
    checksum.update(place.array(), 0, place.length());
    checksum.update(bytes, start + LENGTH, HEADER_SIZE - LENGTH);
    return (int) checksum.getValue();
  }

  private int rowsChecksum(byte[] bytes, int start, int length) {
    checksum.reset();
    checksum.update(bytes, start + HEADER_SIZE, length);
    return (int) checksum.getValue();
  }
}
