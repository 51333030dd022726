package io.cairn.hfile;

import io.cairn.cell.ByteView;
import static io.cairn.hfile.FastDiffEncoder.SAME_KEY_LENGTH;
import static io.cairn.hfile.FastDiffEncoder.SAME_TYPE;
import static io.cairn.hfile.FastDiffEncoder.SAME_VALUE;
import static io.cairn.hfile.FastDiffEncoder.SAME_VALUE_LENGTH;
import static io.cairn.hfile.FastDiffEncoder.SHARED_TIMESTAMP_BYTES;

import io.cairn.cell.Bytes;
import io.cairn.cell.RowRun;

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
    cell.setTimestamp(timestampAt(bytes, position, sharedBytes, cell.timestamp()));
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

  private static long timestampAt(byte[] in, int at, int sharedBytes, long previous) {
    int sharedBits = sharedBytes * Byte.SIZE;
    return (previous & ~(-1L >>> sharedBits)) | (Bytes.getLong(in, at) >>> sharedBits);
  }

  /** The decoder's own fields are only brought up to the end of each row that is complete. */
  @Override
  void takeRows(RowRun run) {
    byte[] in = bytes;
    int at = position;
    int keySize = keyLength;
    int valueOffset = value.offset();
    int valueSize = value.length();
    long timestamp = cell.timestamp();
    int column = run.begin(cell);
    while (column != RowRun.IRREGULAR && at < end) {
      int cellStart = at;
      int flags = in[at++];
      int nextKeySize = keySize;
      if ((flags & SAME_KEY_LENGTH) == 0) {
        nextKeySize = shortVarint(in, at);
        at += nextKeySize < 0x80 ? 1 : 2;
      }
      int nextValueSize = valueSize;
      if ((flags & SAME_VALUE_LENGTH) == 0) {
        nextValueSize = shortVarint(in, at);
        at += nextValueSize < 0x80 ? 1 : 2;
      }
      int shared = shortVarint(in, at);
      at += shared < 0x80 ? 1 : 2;
      if ((nextKeySize | nextValueSize | shared) < 0 || (flags & SAME_TYPE) == 0) {
        break;
      }
      int sharedQualifier = shared - headLength;
      if (sharedQualifier < 0) {
        run.endRow(column);
        keyLength = keySize;
        value.move(valueOffset, valueSize);
        cell.setTimestamp(timestamp);
        // Reading this row's key again, as decodeNext may, changes nothing.
        position = at;
        readRow(shared);
        at = position;
        position = cellStart;
        if (!run.startRow(row)) {
          break;
        }
        column = RowRun.START;
        sharedQualifier = 0;
      }
      keySize = nextKeySize;
      int qualifierSize = keySize - headLength - Keys.SUFFIX;
      int rest = at;
      at += qualifierSize - sharedQualifier;
      timestamp = timestampAt(in, at, flags & SHARED_TIMESTAMP_BYTES, timestamp);
      at += Long.BYTES - (flags & SHARED_TIMESTAMP_BYTES);
      if ((flags & SAME_VALUE) == 0) {
        valueOffset = at;
        valueSize = nextValueSize;
        at += valueSize;
      }
      if (!run.admits(timestamp) || (hasTags && in[at++] != 0)) {
        break;
      }
      at += hasSequences ? VLong.sizeFrom(in[at]) : 0;
      column = run.add(column, sharedQualifier, qualifierSize, in, rest, valueOffset, valueSize);
    }
    if (run.rows() > 0) {
      decodeNext();
    }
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
      time = timestampAt(in, at, flags & SHARED_TIMESTAMP_BYTES, time);
      at += Long.BYTES - (flags & SHARED_TIMESTAMP_BYTES);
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
