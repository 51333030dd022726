package io.cairn.hfile;

import io.cairn.cell.Bytes;
import io.cairn.cell.Cell;

/**
 * The encoding PREFIX.
 *
 * <pre>
 * cell = varint unshared key bytes, varint value length, varint shared, rest of key, value, tail
 * </pre>
 */
final class PrefixEncoder extends DeltaEncoder {
  PrefixEncoder(CellFormat format) {
    super(format);
  }

  @Override
  int encodeWhole(Cell cell, int keyLength, byte[] bytes, int at) {
    return encodeNext(cell, keyLength, 0, bytes, at);
  }

  @Override
  int encodeNext(Cell cell, int keyLength, int shared, byte[] bytes, int at) {
    int next;
    if (shared == keyLength - Keys.SUFFIX && keyLength == lastKeyLength) {
      next = putVersion(bytes, at, cell, keyLength);
    } else {
      next = putLengths(bytes, at, cell, keyLength, shared);
      int sharedQualifier = sharedQualifier(cell, keyLength, shared);
      next =
          sharedQualifier < 0
              ? putKey(bytes, next, cell, shared)
              : putSuffix(bytes, put(bytes, next, cell.qualifier(), sharedQualifier), cell);
    }
    remember(cell, keyLength);
    return put(bytes, next, cell.value(), 0);
  }

  /** Within one column the sharing goes on into the timestamp and the type. */
  private int putVersion(byte[] bytes, int at, Cell cell, int keyLength) {
    int same = Long.numberOfLeadingZeros(cell.timestamp() ^ lastTimestamp) / Byte.SIZE;
    if (same == Long.BYTES && cell.type() == lastType) {
      return putLengths(bytes, at, cell, keyLength, keyLength);
    }
    int next = putLengths(bytes, at, cell, keyLength, keyLength - Keys.SUFFIX + same);
    Bytes.putLong(bytes, next, cell.timestamp() << (same * Byte.SIZE));
    next += Long.BYTES - same;
    bytes[next] = (byte) cell.type();
    return next + 1;
  }

  private static int putLengths(byte[] bytes, int at, Cell cell, int keyLength, int shared) {
    int next = putVarint(bytes, at, keyLength - shared);
    return putVarint(bytes, putVarint(bytes, next, cell.value().length()), shared);
  }
}
