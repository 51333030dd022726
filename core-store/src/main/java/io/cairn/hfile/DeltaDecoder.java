package io.cairn.hfile;

import static io.cairn.hfile.Format.check;

import io.cairn.cell.Bytes;
import io.cairn.cell.CellType;
import io.cairn.cell.KnownColumns;
import io.cairn.cell.RowRun;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What the decoders of {@link DeltaEncoder}'s three encodings share. Row and qualifier are rebuilt
 * in buffers of their own, each over the last, and a row starts where the shared bytes end within
 * the previous one.
 */
abstract class DeltaDecoder extends BlockDecoder {
  /** The bits by which a cell says what it repeats of the one before; 0 if there is no such bit. */
  record Flags(int sameKeyLength, int sameValueLength, int sameType, int sameValue) {}

  /** The row, after its two bytes of length. */
  private byte[] rowBuffer = new byte[2 * BlockLayout.PADDING];

  private byte[] qualifierBuffer = new byte[2 * BlockLayout.PADDING];
  private final @Nullable TagDictionary dictionary;

  /** The length of the current key up to its qualifier. */
  int headLength;

  int keyLength;

  DeltaDecoder(CellFormat format) {
    super(format);
    dictionary = format.compressedTags() ? new TagDictionary() : null;
    row.set(rowBuffer, Keys.ROW_OFFSET, 0);
    qualifier.set(qualifierBuffer, 0, 0);
  }

  @Override
  final void decodeFirst() {
    skip(Integer.BYTES);
    if (dictionary != null) {
      dictionary.clear();
    }
    row.move(Keys.ROW_OFFSET, 0);
    qualifier.move(0, 0);
    decodeWhole();
  }

  /** Decodes the first cell, and whatever stands before it. */
  abstract void decodeWhole();

  /** A constant. Null if cells have no flags, and begin with how much of the key they store. */
  abstract @Nullable Flags flags();

  abstract int timestampSize(int flags);

  abstract long timestampAt(byte[] in, int at, int flags, long previous);

  /** Reads what a cell that starts a row stores before its qualifier. */
  void readHead(int shared) {
    readRow(shared);
  }

  /**
   * The three encodings differ only in their flags and timestamps, so they share this loop. The
   * decoder's own fields are only brought up to the end of each row that is complete.
   */
  @Override
  final void takeRows(RowRun run) {
    KnownColumns columns = run.columns();
    Flags bits = flags();
    byte[] in = bytes;
    int at = position;
    int keySize = keyLength;
    int valueOffset = value.offset();
    int valueSize = value.length();
    long timestamp = cell.timestamp();
    int base = 0;
    int column = run.begin(cell, hasSequences);
    while (column != KnownColumns.NONE && at < end) {
      int cellStart = at;
      int flags = bits == null ? 0 : in[at++];
      int nextKeySize = keySize;
      if (bits == null || (flags & bits.sameKeyLength()) == 0) {
        nextKeySize = in[at++];
        nextKeySize = nextKeySize >= 0 ? nextKeySize : twoByteVarint(nextKeySize, in[at++]);
      }
      int nextValueSize = valueSize;
      if (bits == null || (flags & bits.sameValueLength()) == 0) {
        nextValueSize = in[at++];
        nextValueSize = nextValueSize >= 0 ? nextValueSize : twoByteVarint(nextValueSize, in[at++]);
      }
      int shared = in[at++];
      shared = shared >= 0 ? shared : twoByteVarint(shared, in[at++]);
      if ((nextKeySize | nextValueSize | shared) < 0) {
        break;
      }
      nextKeySize += bits == null ? shared : 0;

      int type = column == KnownColumns.MARKER ? CellType.DELETE_FAMILY : CellType.PUT;
      int sharedQualifier = shared - headLength;
      boolean startsRow = sharedQualifier < 0;
      if (startsRow) {
        keyLength = keySize;
        value.move(valueOffset, valueSize);
        cell.setTimestamp(timestamp);
        cell.setType(type);
        // Reading this row's key again, as decodeNext will, changes nothing.
        position = at;
        readHead(shared);
        at = position;
        position = cellStart;
        if (!run.endRow()) {
          break;
        }
        base = run.startRow(row);
        column = KnownColumns.MARKER;
        sharedQualifier = 0;
      }
      keySize = nextKeySize;
      int qualifierSize = keySize - headLength - Keys.SUFFIX;
      if (qualifierSize < sharedQualifier) {
        break;
      }
      int rest = at;
      at += qualifierSize - sharedQualifier;
      timestamp = timestampAt(in, at, flags, timestamp);
      at += timestampSize(flags);
      if (bits == null || (flags & bits.sameType()) == 0) {
        type = in[at++];
      }
      if (bits == null || (flags & bits.sameValue()) == 0) {
        valueOffset = at;
        valueSize = nextValueSize;
        at += valueSize;
      }
      if (type == CellType.PUT) {
        column = columns.findAfter(column, sharedQualifier, qualifierSize, in, rest);
      } else {
        column = startsRow ? run.findMarker(type, qualifierSize) : KnownColumns.NONE;
      }
      if (column == KnownColumns.NONE || !run.admits(timestamp) || (hasTags && in[at++] != 0)) {
        break;
      }
      run.set(base + column, valueOffset, valueSize, timestamp);
      if (hasSequences) {
        run.setSequence(base + column, VLong.read(in, at));
        at += VLong.sizeFrom(in[at]);
      }
    }
    if (run.rows() > 0) {
      decodeNext();
    }
  }

  /** The value of a varint of which these are the first two bytes, or -1 if it goes on. */
  private static int twoByteVarint(int first, int second) {
    return second >= 0 ? (first & 0x7F) | second << 7 : -1;
  }

  /** Reads the row, its length included, but for the first {@code shared} bytes. */
  final void readRow(int shared) {
    check(shared < Keys.ROW_OFFSET + row.length(), "shares more of a key than there is");
    int length = row.length();
    if (shared < Keys.ROW_OFFSET) {
      int high = shared == 0 ? readByte() : length >>> Byte.SIZE;
      length = high << Byte.SIZE | readByte();
      rowBuffer = fit(rowBuffer, Keys.ROW_OFFSET + length);
      row.set(rowBuffer, Keys.ROW_OFFSET, length);
      headLength = Keys.ROW_OFFSET + length + 1 + family.length();
    }
    int from = Math.max(shared, Keys.ROW_OFFSET);
    int count = Keys.ROW_OFFSET + length - from;
    copy(skip(count), rowBuffer, from, count);
  }

  final void readFamily() {
    int length = readByte();
    family.set(bytes, skip(length), length);
    headLength = Keys.ROW_OFFSET + row.length() + 1 + length;
  }

  /**
   * Reads the qualifier but for the first {@code shared} bytes, and {@code more} bytes after it.
   */
  final void readQualifier(int shared, int more) {
    int length = keyLength - headLength - Keys.SUFFIX;
    int count = length + more - shared;
    int from = skip(count);
    if (shared > qualifier.length()) {
      spellOutSuffix(shared);
    }
    if (length > qualifierBuffer.length - BlockLayout.PADDING) {
      qualifierBuffer = fit(qualifierBuffer, length);
      qualifier.set(qualifierBuffer, 0, 0);
    }
    if (shared < Long.BYTES && shared + count <= Long.BYTES) {
      // A processor stalls at loading a word that it has just stored in two parts.
      long kept = Bytes.getLong(qualifierBuffer, 0) & ~(-1L >>> (shared * Byte.SIZE));
      Bytes.putLong(qualifierBuffer, 0, kept | Bytes.getLong(bytes, from) >>> (shared * Byte.SIZE));
    } else {
      copy(from, qualifierBuffer, shared, count);
    }
    qualifier.move(0, length);
  }

  /** The shared bytes go on into the previous timestamp, so that must follow its qualifier. */
  private void spellOutSuffix(int shared) {
    check(shared <= qualifier.length() + Keys.SUFFIX, "shares more of a key than there is");
    BlockEncoder.putSuffix(qualifierBuffer, qualifier.length(), cell);
  }

  final void readValue(int length) {
    value.move(skip(length), length);
  }

  final void readTail() {
    if (hasTags) {
      readTags();
    }
    if (hasSequences) {
      readSequence();
    }
  }

  private void readTags() {
    int length = readVarint();
    if (dictionary == null || length == 0) {
      tags.set(bytes, skip(length), length);
    } else {
      tags.set(dictionary.expand(this, length));
    }
  }

  /** Both arrays are padded, so a short piece moves as two words. */
  private void copy(int from, byte[] buffer, int at, int count) {
    if (count <= 2 * Long.BYTES) {
      Bytes.putLong(buffer, at, Bytes.getLong(bytes, from));
      if (count > Long.BYTES) {
        Bytes.putLong(buffer, at + Long.BYTES, Bytes.getLong(bytes, from + Long.BYTES));
      }
    } else {
      System.arraycopy(bytes, from, buffer, at, count);
    }
  }

  private static byte[] fit(byte[] buffer, int length) {
    int needed = length + BlockLayout.PADDING;
    return needed <= buffer.length ? buffer : Arrays.copyOf(buffer, needed + length / 4);
  }
}
