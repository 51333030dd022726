package io.cairn.hfile;

import static io.cairn.hfile.FastDiffEncoder.SAME_KEY_LENGTH;
import static io.cairn.hfile.FastDiffEncoder.SAME_TYPE;
import static io.cairn.hfile.FastDiffEncoder.SAME_VALUE;
import static io.cairn.hfile.FastDiffEncoder.SAME_VALUE_LENGTH;
import static io.cairn.hfile.FastDiffEncoder.SHARED_TIMESTAMP_BYTES;

import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;

/** Reads what {@link FastDiffEncoder} writes. */
final class FastDiffDecoder extends FlaggedDecoder {
  private static final Flags FLAGS =
      new Flags(SAME_KEY_LENGTH, SAME_VALUE_LENGTH, SAME_TYPE, SAME_VALUE);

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
  Flags flags() {
    return FLAGS;
  }

  @Override
  int timestampSize(int flags) {
    return Long.BYTES - (flags & SHARED_TIMESTAMP_BYTES);
  }

  @Override
  long timestampAt(byte[] in, int at, int flags, long previous) {
    int sharedBits = (flags & SHARED_TIMESTAMP_BYTES) * Byte.SIZE;
    return (previous & ~(-1L >>> sharedBits)) | (Bytes.getLong(in, at) >>> sharedBits);
  }

  /**
   * Steps from row to row without spelling out a qualifier, and stops before the first row that is
   * not less than the target, the block's last row, or the row of a cell that takes more care.
   */
  @Override
  void approach(ByteView target) {
    byte[] in = bytes;
    int next = position;
    int keyBytes = keyLength;
    int valueStart = value.offset();
    int valueBytes = value.length();
    long time = cell.timestamp();
    int alike = 0;
    while (next < end && (in[next] & SAME_TYPE) != 0) {
      int flags = in[next];
      int at = next + 1;
      int ownKeyBytes = keyBytes;
      int ownValueBytes = valueBytes;
      if ((flags & SAME_KEY_LENGTH) == 0) {
        ownKeyBytes = shortVarint(in, at);
        at += ownKeyBytes < 0x80 ? 1 : 2;
      }
      if ((flags & SAME_VALUE_LENGTH) == 0) {
        ownValueBytes = shortVarint(in, at);
        at += ownValueBytes < 0x80 ? 1 : 2;
      }
      int shared = shortVarint(in, at);
      at += shared < 0x80 ? 1 : 2;
      if ((shared | ownKeyBytes | ownValueBytes) < 0) {
        return;
      }
      if (shared < headLength) {
        value.move(valueStart, valueBytes);
        cell.setTimestamp(time);
        keyLength = keyBytes;
        position = at;
        readRow(shared);
        at = position;
        position = next;
        alike = commonLength(target, Math.max(0, Math.min(alike, shared - Keys.ROW_OFFSET)));
        if (alike == target.length()
            || (alike < row.length()
                && Byte.compareUnsigned(row.byteAt(alike), target.byteAt(alike)) > 0)) {
          return;
        }
        shared = headLength;
      }
      keyBytes = ownKeyBytes;
      int qualifierRest = keyBytes - Keys.SUFFIX - shared;
      if (qualifierRest < 0) {
        return;
      }
      at += qualifierRest;
      time = timestampAt(in, at, flags, time);
      at += timestampSize(flags);
      if ((flags & SAME_VALUE) == 0) {
        valueStart = at;
        valueBytes = ownValueBytes;
        at += valueBytes;
      }
      if (hasTags && in[at++] != 0) {
        return;
      }
      next = hasSequences ? at + VLong.sizeFrom(in[at]) : at;
    }
  }

  /** How many first bytes the row shares with another, given that it is at least {@code known}. */
  private int commonLength(ByteView other, int known) {
    int length = known;
    int most = Math.min(row.length(), other.length());
    while (length < most && row.byteAt(length) == other.byteAt(length)) {
      length++;
    }
    return length;
  }

  /** A varint in the one or two bytes that its value needs, or -1. */
  private static int shortVarint(byte[] in, int at) {
    int first = in[at];
    if (first >= 0) {
      return first;
    }
    return in[at + 1] > 0 ? (first & 0x7F) | in[at + 1] << 7 : -1;
  }
}
