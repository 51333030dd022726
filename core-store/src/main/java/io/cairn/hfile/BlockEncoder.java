package io.cairn.hfile;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.Cell;

/**
 * Builds the payload of one data block after another. Room is made once for each cell; the {@code
 * put} methods then take a position and return the next, and may spoil a few bytes beyond it.
 */
abstract class BlockEncoder {
  final ByteBuilder out = new ByteBuilder(1 << 10);
  final boolean hasTags;
  final boolean hasSequences;
  private final BlockEncoding encoding;
  int plainSize;

  BlockEncoder(CellFormat format) {
    encoding = format.encoding();
    hasTags = format.tags();
    hasSequences = format.sequences();
  }

  /** The size that the block's cells would have with no encoding; 0 before the first. */
  final int plainSize() {
    return plainSize;
  }

  /**
   * Appends a cell.
   *
   * @param shared how many leading bytes its serialized key has in common with the previous one, up
   *     to the end of the qualifier
   */
  final void add(Cell cell, int keyLength, int shared) {
    int size = PlainDecoder.LENGTHS + keyLength + cell.value().length();
    if (hasTags) {
      size += Short.BYTES + cell.tags().length();
    }
    if (hasSequences) {
      size += VLong.size(cell.sequence());
    }
    if (plainSize == 0) {
      begin(cell, keyLength, size);
    } else {
      out.setLength(
          encodeNext(
              cell, keyLength, shared, out.reserve(size + BlockLayout.PADDING), out.length()));
    }
    if (hasTags) {
      writeTags(cell.tags());
    }
    if (hasSequences) {
      VLong.write(out, cell.sequence());
    }
    plainSize += size;
  }

  private void begin(Cell cell, int keyLength, int size) {
    out.clear().reserve(size + BlockLayout.PADDING);
    if (encoding != BlockEncoding.NONE) {
      out.putShort(encoding.id());
    }
    out.setLength(encodeFirst(cell, keyLength, out.array(), out.length()));
  }

  /** The payload, which holds until the next cell begins another. */
  final ByteView finish() {
    complete();
    plainSize = 0;
    return out.view();
  }

  /** Writes what precedes the cells, then the first one up to the end of its value. */
  abstract int encodeFirst(Cell cell, int keyLength, byte[] bytes, int at);

  /** Writes a later cell up to the end of its value. */
  abstract int encodeNext(Cell cell, int keyLength, int shared, byte[] bytes, int at);

  abstract void writeTags(ByteView tags);

  /** Writes what depends on all the cells. */
  void complete() {}

  /** Writes a view from its byte {@code skipped} on. */
  static int put(byte[] bytes, int at, ByteView view, int skipped) {
    int count = view.length() - skipped;
    Bytes.copyLoosely(view.array(), view.offset() + skipped, bytes, at, count);
    return at + count;
  }

  /** Writes the row with its length, from byte {@code shared} of the two on. */
  static int putRow(byte[] bytes, int at, ByteView row, int shared) {
    if (shared >= Keys.ROW_OFFSET) {
      return put(bytes, at, row, shared - Keys.ROW_OFFSET);
    }
    Bytes.putShort(bytes, at, row.length() << (shared * Byte.SIZE));
    return put(bytes, at + Keys.ROW_OFFSET - shared, row, 0);
  }

  static int putFamily(byte[] bytes, int at, ByteView family) {
    bytes[at] = (byte) family.length();
    return put(bytes, at + 1, family, 0);
  }

  /** Writes the key from byte {@code shared} of its row on. */
  static int putKey(byte[] bytes, int at, Cell cell, int shared) {
    int next = putFamily(bytes, putRow(bytes, at, cell.row(), shared), cell.family());
    return putSuffix(bytes, put(bytes, next, cell.qualifier(), 0), cell);
  }

  static int putSuffix(byte[] bytes, int at, Cell cell) {
    Bytes.putLong(bytes, at, cell.timestamp());
    bytes[at + Long.BYTES] = (byte) cell.type();
    return at + Keys.SUFFIX;
  }
}
