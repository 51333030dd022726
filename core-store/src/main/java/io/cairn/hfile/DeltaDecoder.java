package io.cairn.hfile;

import static io.cairn.hfile.Format.check;

import io.cairn.cell.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What the decoders of {@link DeltaEncoder}'s three encodings share. Row and qualifier are rebuilt
 * in buffers of their own, each over the last, and a row starts where the shared bytes end within
 * the previous one.
 */
abstract class DeltaDecoder extends BlockDecoder {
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
    copy(from, qualifierBuffer, shared, count);
    qualifier.move(0, length);
  }

  /** The shared bytes go on into the previous timestamp, so that must follow its qualifier. */
  private void spellOutSuffix(int shared) {
    check(shared <= qualifier.length() + Keys.SUFFIX, "shares more of a key than there is");
    BlockEncoder.putSuffix(qualifierBuffer, qualifier.length(), cell);
  }

  /** Reads the parts of row and qualifier that DIFF and FAST_DIFF store; true if a row starts. */
  final boolean readRowAndQualifier() {
    int shared = readVarint();
    int sharedQualifier = shared - headLength;
    boolean startsRow = sharedQualifier < 0;
    if (startsRow) {
      readRow(shared);
      sharedQualifier = 0;
    }
    readQualifier(sharedQualifier, 0);
    return startsRow;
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
