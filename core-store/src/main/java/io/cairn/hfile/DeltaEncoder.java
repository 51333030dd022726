package io.cairn.hfile;

import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.Cell;

/**
 * What PREFIX, DIFF and FAST_DIFF share: each stores a key as its difference from the previous one.
 *
 * <pre>
 * block = u16 id, i32 size of the cells under NONE, cells
 * tail  = [varint length, tags], [vlong sequence]     after each value
 * </pre>
 */
abstract class DeltaEncoder extends BlockEncoder {
  private static final int PLAIN_SIZE_OFFSET = Short.BYTES;

  int lastKeyLength;
  int lastValueLength;
  long lastTimestamp;
  int lastType;

  DeltaEncoder(CellFormat format) {
    super(format);
  }

  @Override
  final int encodeFirst(Cell cell, int keyLength, byte[] bytes, int at) {
    int end = encodeWhole(cell, keyLength, bytes, at + Integer.BYTES);
    remember(cell, keyLength);
    return end;
  }

  /** Writes the first cell, and whatever stands before it. */
  abstract int encodeWhole(Cell cell, int keyLength, byte[] bytes, int at);

  final void remember(Cell cell, int keyLength) {
    lastKeyLength = keyLength;
    lastValueLength = cell.value().length();
    lastTimestamp = cell.timestamp();
    lastType = cell.type();
  }

  @Override
  final void writeTags(ByteView tags) {
    out.putVarint(tags.length()).put(tags);
  }

  @Override
  final void complete() {
    Bytes.putInt(out.array(), PLAIN_SIZE_OFFSET, plainSize());
  }

  static int putVarint(byte[] bytes, int at, int value) {
    if (value < 0x80) {
      bytes[at] = (byte) value;
      return at + 1;
    }
    return putLongVarint(bytes, at, value);
  }

  private static int putLongVarint(byte[] bytes, int at, int value) {
    bytes[at] = (byte) (value | 0x80);
    return putVarint(bytes, at + 1, value >>> 7);
  }

  /** How much of the qualifier is among a key's shared bytes; negative if the row is new. */
  static int sharedQualifier(Cell cell, int keyLength, int shared) {
    return shared - (keyLength - Keys.SUFFIX - cell.qualifier().length());
  }

  /** Writes the count of shared bytes, then the rest of row and qualifier, without the family. */
  static int putRowAndQualifier(byte[] bytes, int at, Cell cell, int keyLength, int shared) {
    int next = putVarint(bytes, at, shared);
    int sharedQualifier = sharedQualifier(cell, keyLength, shared);
    if (sharedQualifier < 0) {
      next = putRow(bytes, next, cell.row(), shared);
      sharedQualifier = 0;
    }
    return put(bytes, next, cell.qualifier(), sharedQualifier);
  }
}
