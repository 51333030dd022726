package io.cairn.hfile;

import static io.cairn.hfile.DiffEncoder.SAME_KEY_LENGTH;
import static io.cairn.hfile.DiffEncoder.SAME_TYPE;
import static io.cairn.hfile.DiffEncoder.SAME_VALUE_LENGTH;
import static io.cairn.hfile.DiffEncoder.TIMESTAMP_IS_DIFFERENCE;
import static io.cairn.hfile.DiffEncoder.TIMESTAMP_IS_NEGATIVE;
import static io.cairn.hfile.DiffEncoder.TIMESTAMP_SIZE_SHIFT;

import io.cairn.cell.Bytes;

/** Reads what {@link DiffEncoder} writes. */
final class DiffDecoder extends FlaggedDecoder {
  private static final int RELATIVE =
      SAME_KEY_LENGTH | SAME_VALUE_LENGTH | SAME_TYPE | TIMESTAMP_IS_DIFFERENCE;
  private static final Flags FLAGS = new Flags(SAME_KEY_LENGTH, SAME_VALUE_LENGTH, SAME_TYPE, 0);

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
  Flags flags() {
    return FLAGS;
  }

  @Override
  int timestampSize(int flags) {
    return (flags >>> TIMESTAMP_SIZE_SHIFT & 7) + 1;
  }

  @Override
  long timestampAt(byte[] in, int at, int flags, long previous) {
    long word = Long.reverseBytes(Bytes.getLong(in, at));
    long magnitude = word & (-1L >>> (Long.SIZE - timestampSize(flags) * Byte.SIZE));
    long number = (flags & TIMESTAMP_IS_NEGATIVE) == 0 ? magnitude : -magnitude;
    return (flags & TIMESTAMP_IS_DIFFERENCE) == 0 ? number : previous - number;
  }
}
