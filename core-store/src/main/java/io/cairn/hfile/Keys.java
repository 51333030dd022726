package io.cairn.hfile;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.Cell;
import io.cairn.cell.CellType;

/**
 * Serialized keys.
 *
 * <pre>u16 row length, row, u8 family length, family, qualifier, i64 timestamp, u8 type</pre>
 */
final class Keys {
  static final int ROW_OFFSET = Short.BYTES;

  /** The timestamp and the type. */
  static final int SUFFIX = Long.BYTES + 1;

  /** The length of a key whose row, family and qualifier are empty. */
  static final int OVERHEAD = ROW_OFFSET + 1 + SUFFIX;

  private Keys() {}

  static int length(Cell cell) {
    return OVERHEAD + cell.row().length() + cell.family().length() + cell.qualifier().length();
  }

  static ByteBuilder write(ByteBuilder out, Cell cell) {
    out.putShort(cell.row().length()).put(cell.row());
    out.putByte(cell.family().length()).put(cell.family());
    return out.put(cell.qualifier()).putLong(cell.timestamp()).putByte(cell.type());
  }

  /** The key with no family that stands for a column in a bloom filter, or leads a row. */
  static ByteBuilder writeFirst(ByteBuilder out, ByteView row, ByteView qualifier) {
    out.putShort(row.length()).put(row).putByte(0).put(qualifier);
    return out.putLong(Long.MAX_VALUE).putByte(CellType.MAXIMUM);
  }

  /**
   * Whether a string follows another, if their first {@code same} bytes are all that they share.
   */
  static boolean ascends(byte[] last, int offset, int length, ByteView next, int same) {
    return same < next.length()
        && (same == length || Byte.compareUnsigned(next.byteAt(same), last[offset + same]) > 0);
  }

  /** How many bytes the keys of two different rows share, if the rows share {@code same}. */
  static int sharedByRows(int length, int otherLength, int same) {
    if (length == otherLength) {
      return ROW_OFFSET + same;
    }
    return (length ^ otherLength) >>> Byte.SIZE == 0 ? 1 : 0;
  }

  /** Points the key of a cell at a serialized one. */
  static Cell read(ByteView key, Cell into) {
    byte[] bytes = key.array();
    int family = toRow(into.row().set(key)).end() + 1;
    int qualifier = family + (bytes[family - 1] & 0xFF);
    int suffix = key.end() - SUFFIX;
    Format.check(qualifier <= suffix, "has a family longer than its key");
    into.family().set(bytes, family, qualifier - family);
    into.qualifier().set(bytes, qualifier, suffix - qualifier);
    into.setTimestamp(Bytes.getLong(bytes, suffix));
    into.setType(bytes[suffix + Long.BYTES] & 0xFF);
    return into;
  }

  /** Narrows a view from a key to its row. */
  static ByteView toRow(ByteView key) {
    Format.check(key.length() >= OVERHEAD, "has a key that is too short");
    int length = Bytes.getUnsignedShort(key.array(), key.offset());
    Format.check(length <= key.length() - OVERHEAD, "has a row longer than its key");
    key.move(key.offset() + ROW_OFFSET, length);
    return key;
  }

  /** Narrows a view from a key to its qualifier. */
  static ByteView toQualifier(ByteView key) {
    int end = key.end() - SUFFIX;
    int familyAt = toRow(key).end() + 1;
    int start = Math.min(end, familyAt + (key.array()[familyAt - 1] & 0xFF));
    key.move(start, end - start);
    return key;
  }

  /** Whether a key is no cell's, and sorts before all the cells of its row. */
  static boolean leadsRow(ByteView key) {
    int rowLength = Bytes.getUnsignedShort(key.array(), key.offset());
    return key.length() == OVERHEAD + rowLength
        && Bytes.getLong(key.array(), key.end() - SUFFIX) == Long.MAX_VALUE
        && key.byteAt(key.length() - 1) == (byte) CellType.MAXIMUM;
  }
}
