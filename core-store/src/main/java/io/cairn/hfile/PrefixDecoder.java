package io.cairn.hfile;

import static io.cairn.hfile.Format.check;

import io.cairn.cell.Bytes;
import org.jspecify.annotations.Nullable;

/** Reads what {@link PrefixEncoder} writes. */
final class PrefixDecoder extends DeltaDecoder {
  PrefixDecoder(CellFormat format) {
    super(format);
  }

  @Override
  void decodeWhole() {
    headLength = Keys.ROW_OFFSET;
    check(decodeNext(), "does not begin with a whole cell");
  }

  @Override
  boolean decodeNext() {
    int stored = readVarint();
    int valueLength = readVarint();
    int shared = readVarint();
    keyLength = shared + stored;
    int sharedQualifier = shared - headLength;
    boolean startsRow = sharedQualifier < 0;
    if (startsRow) {
      readHead(shared);
      sharedQualifier = 0;
    }
    if (stored >= Keys.SUFFIX) {
      readQualifier(sharedQualifier, 0);
      cell.setTimestamp(readLong());
      setType(readByte());
    } else {
      // Another version of a column shares part of the timestamp too, or the whole key.
      check(keyLength >= headLength + Keys.SUFFIX, "has a key that is too short");
      readQualifier(sharedQualifier, Keys.SUFFIX);
      cell.setTimestamp(Bytes.getLong(qualifier.array(), qualifier.end()));
      setType(qualifier.array()[qualifier.end() + Long.BYTES] & 0xFF);
    }
    readValue(valueLength);
    readTail();
    return startsRow;
  }

  @Override
  void readHead(int shared) {
    readRow(shared);
    readFamily();
  }

  @Override
  @Nullable Flags flags() {
    return null;
  }

  @Override
  int timestampSize(int flags) {
    return Long.BYTES;
  }

  @Override
  long timestampAt(byte[] in, int at, int flags, long previous) {
    return Bytes.getLong(in, at);
  }
}
