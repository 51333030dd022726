package io.cairn.hfile;

import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.Cell;
import java.util.Arrays;

/**
 * The encoding FAST_DIFF.
 *
 * <pre>
 * first = u8 0, varint key length, varint value length, varint 0, key, value, tail
 * later = u8 flags, [varint key length], [varint value length], varint shared,
 *         rest of row and qualifier, last 1 to 8 bytes of the timestamp, [u8 type], [value], tail
 * </pre>
 */
final class FastDiffEncoder extends DeltaEncoder {
  static final int SHARED_TIMESTAMP_BYTES = 0x07;
  static final int SAME_KEY_LENGTH = 0x08;
  static final int SAME_VALUE_LENGTH = 0x10;
  static final int SAME_TYPE = 0x20;
  static final int SAME_VALUE = 0x40;

  private int lastValueOffset;

  FastDiffEncoder(CellFormat format) {
    super(format);
  }

  @Override
  int encodeWhole(Cell cell, int keyLength, byte[] bytes, int at) {
    bytes[at] = 0;
    int next = putVarint(bytes, putVarint(bytes, at + 1, keyLength), cell.value().length());
    lastValueOffset = putKey(bytes, putVarint(bytes, next, 0), cell, 0);
    return put(bytes, lastValueOffset, cell.value(), 0);
  }

  @Override
  int encodeNext(Cell cell, int keyLength, int shared, byte[] bytes, int at) {
    ByteView value = cell.value();
    int same = Long.numberOfLeadingZeros((cell.timestamp() ^ lastTimestamp) | 1) / Byte.SIZE;
    int flags = same;
    int next = at + 1;
    if (keyLength == lastKeyLength) {
      flags |= SAME_KEY_LENGTH;
    } else {
      next = putVarint(bytes, next, keyLength);
    }
    if (value.length() == lastValueLength) {
      flags |= repeatsValue(value, bytes) ? SAME_VALUE_LENGTH | SAME_VALUE : SAME_VALUE_LENGTH;
    } else {
      next = putVarint(bytes, next, value.length());
    }
    next = putRowAndQualifier(bytes, next, cell, keyLength, shared);
    Bytes.putLong(bytes, next, cell.timestamp() << (same * Byte.SIZE));
    next += Long.BYTES - same;
    if (cell.type() == lastType) {
      flags |= SAME_TYPE;
    } else {
      bytes[next++] = (byte) cell.type();
    }
    bytes[at] = (byte) flags;
    remember(cell, keyLength);
    if ((flags & SAME_VALUE) != 0) {
      return next;
    }
    lastValueOffset = next;
    return put(bytes, next, value, 0);
  }

  private boolean repeatsValue(ByteView value, byte[] bytes) {
    int last = lastValueOffset;
    return value.prefix() == Bytes.prefix(bytes, last, value.length())
        && Arrays.equals(
            value.array(), value.offset(), value.end(), bytes, last, last + value.length());
  }
}
