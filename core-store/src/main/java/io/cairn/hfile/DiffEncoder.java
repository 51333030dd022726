package io.cairn.hfile;

import io.cairn.cell.Bytes;
import io.cairn.cell.Cell;

/**
 * The encoding DIFF. The family stands once, before the cells. A timestamp is stored as a
 * little-endian magnitude: its own, or that of the previous one minus it, whichever is shorter.
 *
 * <pre>
 * cell = u8 flags, [varint key length], [varint value length], varint shared,
 *        rest of row and qualifier, timestamp, [u8 type], value, tail
 * </pre>
 */
final class DiffEncoder extends DeltaEncoder {
  static final int SAME_KEY_LENGTH = 0x01;
  static final int SAME_VALUE_LENGTH = 0x02;
  static final int SAME_TYPE = 0x04;
  static final int TIMESTAMP_IS_DIFFERENCE = 0x08;
  static final int TIMESTAMP_SIZE_SHIFT = 4;
  static final int TIMESTAMP_IS_NEGATIVE = 0x80;

  DiffEncoder(CellFormat format) {
    super(format);
  }

  @Override
  int encodeWhole(Cell cell, int keyLength, byte[] bytes, int at) {
    // No cell repeats these, or gains by a difference from 0.
    lastKeyLength = -1;
    lastValueLength = -1;
    lastType = -1;
    lastTimestamp = 0;
    return encodeNext(cell, keyLength, 0, bytes, putFamily(bytes, at, cell.family()));
  }

  @Override
  int encodeNext(Cell cell, int keyLength, int shared, byte[] bytes, int at) {
    int flags = 0;
    int next = at + 1;
    if (keyLength == lastKeyLength) {
      flags |= SAME_KEY_LENGTH;
    } else {
      next = putVarint(bytes, next, keyLength);
    }
    if (cell.value().length() == lastValueLength) {
      flags |= SAME_VALUE_LENGTH;
    } else {
      next = putVarint(bytes, next, cell.value().length());
    }
    next = putRowAndQualifier(bytes, next, cell, keyLength, shared);

    long number = cell.timestamp();
    if (magnitudeSize(lastTimestamp - number) < magnitudeSize(number)) {
      flags |= TIMESTAMP_IS_DIFFERENCE;
      number = lastTimestamp - number;
    }
    int size = magnitudeSize(number);
    flags |= (size - 1) << TIMESTAMP_SIZE_SHIFT | (number < 0 ? TIMESTAMP_IS_NEGATIVE : 0);
    Bytes.putLong(bytes, next, Long.reverseBytes(Math.abs(number)));
    next += size;

    if (cell.type() == lastType) {
      flags |= SAME_TYPE;
    } else {
      bytes[next++] = (byte) cell.type();
    }
    bytes[at] = (byte) flags;
    remember(cell, keyLength);
    return put(bytes, next, cell.value(), 0);
  }

  private static int magnitudeSize(long number) {
    return Long.BYTES - Long.numberOfLeadingZeros(Math.abs(number) | 1) / Byte.SIZE;
  }
}
