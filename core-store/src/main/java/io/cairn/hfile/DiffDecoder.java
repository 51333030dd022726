package io.cairn.hfile;

import static io.cairn.hfile.DiffEncoder.SAME_KEY_LENGTH;
import static io.cairn.hfile.DiffEncoder.SAME_TYPE;
import static io.cairn.hfile.DiffEncoder.SAME_VALUE_LENGTH;
import static io.cairn.hfile.DiffEncoder.TIMESTAMP_IS_DIFFERENCE;
import static io.cairn.hfile.DiffEncoder.TIMESTAMP_IS_NEGATIVE;
import static io.cairn.hfile.DiffEncoder.TIMESTAMP_SIZE_SHIFT;

import io.cairn.cell.Bytes;

/** Reads what {@link DiffEncoder} writes. */
final class DiffDecoder extends DeltaDecoder {
  private static final int RELATIVE =
      SAME_KEY_LENGTH | SAME_VALUE_LENGTH | SAME_TYPE | TIMESTAMP_IS_DIFFERENCE;

  DiffDecoder(CellFormat format) {
    super(format);
  }

  @Override
  void decodeWhole() {
    readFamily();
    Format.check(
        (bytes[position] & RELATIVE) == 0 && decodeNext(), "does not begin with a whole cell");
  }

  @Override
  boolean decodeNext() {
    int flags = readByte();
    if ((flags & SAME_KEY_LENGTH) == 0) {
      keyLength = readVarint();
    }
    int valueLength = (flags & SAME_VALUE_LENGTH) == 0 ? readVarint() : value.length();
    boolean startsRow = readRowAndQualifier();

    int size = (flags >>> TIMESTAMP_SIZE_SHIFT & 7) + 1;
    long word = Long.reverseBytes(Bytes.getLong(bytes, position));
    long magnitude = word & (-1L >>> (Long.SIZE - size * Byte.SIZE));
    long number = (flags & TIMESTAMP_IS_NEGATIVE) == 0 ? magnitude : -magnitude;
    cell.setTimestamp((flags & TIMESTAMP_IS_DIFFERENCE) == 0 ? number : cell.timestamp() - number);
    position += size;

    if ((flags & SAME_TYPE) == 0) {
      setType(readByte());
    }
    readValue(valueLength);
    readTail();
    return startsRow;
  }
}
