package io.cairn.hfile;

import static io.cairn.hfile.FastDiffEncoder.SAME_KEY_LENGTH;
import static io.cairn.hfile.FastDiffEncoder.SAME_TYPE;
import static io.cairn.hfile.FastDiffEncoder.SAME_VALUE;
import static io.cairn.hfile.FastDiffEncoder.SAME_VALUE_LENGTH;
import static io.cairn.hfile.FastDiffEncoder.SHARED_TIMESTAMP_BYTES;

import io.cairn.cell.Bytes;

/** Reads what {@link FastDiffEncoder} writes. */
final class FastDiffDecoder extends DeltaDecoder {
  FastDiffDecoder(CellFormat format) {
    super(format);
  }

  @Override
  void decodeWhole() {
    int flags = readByte();
    keyLength = readVarint();
    int valueLength = readVarint();
    Format.check((flags | readVarint()) == 0, "does not begin with a whole cell");
    readRow(0);
    readFamily();
    readQualifier(0, 0);
    cell.setTimestamp(readLong());
    setType(readByte());
    readValue(valueLength);
    readTail();
  }

  @Override
  boolean decodeNext() {
    int flags = readByte();
    if ((flags & SAME_KEY_LENGTH) == 0) {
      keyLength = readVarint();
    }
    int valueLength = (flags & SAME_VALUE_LENGTH) == 0 ? readVarint() : value.length();
    boolean startsRow = readRowAndQualifier();

    int sharedBytes = flags & SHARED_TIMESTAMP_BYTES;
    int sharedBits = sharedBytes * Byte.SIZE;
    long stored = Bytes.getLong(bytes, position) >>> sharedBits;
    cell.setTimestamp((cell.timestamp() & ~(-1L >>> sharedBits)) | stored);
    position += Long.BYTES - sharedBytes;

    if ((flags & SAME_TYPE) == 0) {
      setType(readByte());
    }
    if ((flags & SAME_VALUE) == 0) {
      readValue(valueLength);
    } else {
      skip(0);
    }
    readTail();
    return startsRow;
  }
}
