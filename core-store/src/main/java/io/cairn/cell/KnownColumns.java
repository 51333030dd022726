package io.cairn.cell;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;

/**
 * The columns of a {@link RowRun}, numbered in the order of their cells. The first is {@link
 * #MARKER}, and the others hold puts.
 */
public final class KnownColumns {
  /** The column of a family's delete marker. A search for a row's first put starts after it. */
  public static final int MARKER = 0;

  /** What a search returns if it finds no column. */
  public static final int NONE = -1;

  private static final class Entry {
    /** Padded, to be read by words. */
    final byte[] qualifier;

    final int length;

    /** How many bytes the qualifier shares with the one before. */
    final int overlap;

    // The length if a word holds the qualifier, or else -1; that word; and the bits that it fills.
    final int shortLength;
    final long word;
    final long mask;

    Entry(ByteString qualifier, ByteString previous) {
      this.qualifier = Arrays.copyOf(qualifier.array(), qualifier.length() + Long.BYTES);
      length = qualifier.length();
      overlap = Math.max(0, Arrays.mismatch(qualifier.array(), previous.array()));
      shortLength = length <= Long.BYTES ? length : -1;
      word = Bytes.getLong(this.qualifier, 0);
      mask = maskOf(length);
    }

    boolean isShortAndMatches(int shared, int length, byte[] rest, int offset) {
      int bits = shared * Byte.SIZE;
      return length == shortLength
          && shared <= overlap
          && ((word << bits ^ Bytes.getLong(rest, offset)) & mask << bits) == 0;
    }

    boolean endsWith(int shared, byte[] rest, int offset) {
      int count = length - shared;
      if (count > Long.BYTES) {
        return Arrays.equals(qualifier, shared, length, rest, offset, offset + count);
      }
      long difference = Bytes.getLong(qualifier, shared) ^ Bytes.getLong(rest, offset);
      return Long.numberOfLeadingZeros(difference) >= count * Byte.SIZE;
    }
  }

  private final List<ByteString> qualifiers = new ArrayList<>(List.of(ByteString.EMPTY));
  private final Entry[] entries;

  /** A hash table of the columns whose qualifiers fit a word. {@link #MARKER} is a free slot. */
  private final int[] slots;

  public KnownColumns(SortedSet<ByteString> puts) {
    qualifiers.addAll(puts);
    entries = new Entry[qualifiers.size()];
    Arrays.setAll(entries, i -> new Entry(qualifiers.get(i), qualifiers.get(Math.max(0, i - 1))));
    slots = new int[8 * Integer.highestOneBit(entries.length)];
    for (int column = MARKER + 1; column < entries.length; column++) {
      Entry entry = entries[column];
      if (entry.shortLength >= 0) {
        slots[slotOf(entry.word, entry.length)] = column;
      }
    }
  }

  /** The number of columns, the marker's included. */
  public int count() {
    return entries.length;
  }

  /** Whether puts may have the marker's qualifier. */
  public boolean hasEmptyQualifier() {
    return entries.length > MARKER + 1 && entries[MARKER + 1].length == 0;
  }

  public ByteString qualifier(int column) {
    return qualifiers.get(column);
  }

  /** The column of the puts with this qualifier. */
  public int find(ByteView qualifier) {
    if (qualifier.length() <= Long.BYTES) {
      int column = slots[slotOf(qualifier.prefix(), qualifier.length())];
      return column == MARKER ? NONE : column;
    }
    int column = Bisection.find(qualifiers, MARKER + 1, qualifier);
    return column < 0 ? NONE : column;
  }

  /**
   * The column of a put that follows the cell of column {@code last}.
   *
   * @param shared how many bytes its qualifier takes from that of {@code last}
   * @param rest has the other bytes at {@code offset}, and at least eight bytes from there
   */
  public int findAfter(int last, int shared, int length, byte[] rest, int offset) {
    // Entering a loop costs more than the test that nearly always settles it.
    int next = last + 1;
    return next < entries.length && entries[next].isShortAndMatches(shared, length, rest, offset)
        ? next
        : length <= Long.BYTES && shared < Long.BYTES
            ? lookUp(last, shared, length, rest, offset)
            : search(next, shared, length, rest, offset);
  }

  /** The same for a qualifier that is spelled out, anywhere in its array. */
  public int findAfter(int last, ByteView qualifier) {
    if (qualifier.offset() <= qualifier.array().length - Long.BYTES) {
      return findAfter(last, 0, qualifier.length(), qualifier.array(), qualifier.offset());
    }
    int column = find(qualifier);
    return column > last ? column : NONE;
  }

  /** In a sparse row the next cell may be many columns away. */
  private int lookUp(int last, int shared, int length, byte[] rest, int offset) {
    Entry previous = entries[last];
    if (shared > previous.length) {
      return NONE;
    }
    long word =
        (previous.word & maskOf(shared)) | (Bytes.getLong(rest, offset) >>> (shared * Byte.SIZE));
    int column = slots[slotOf(word & maskOf(length), length)];
    return column > last ? column : NONE;
  }

  /** The slot that holds a short qualifier, or else a free one. */
  private int slotOf(long word, int length) {
    int slot =
        (int) ((word * ByteView.GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(slots.length - 1L));
    while (slots[slot] != MARKER
        && (entries[slots[slot]].word != word || entries[slots[slot]].length != length)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  /** The bits of a word that its first bytes fill. */
  private static long maskOf(int bytes) {
    return bytes >= Long.BYTES ? -1 : ~(-1L >>> (bytes * Byte.SIZE));
  }

  private int search(int first, int shared, int length, byte[] rest, int offset) {
    for (int column = first; column < entries.length; column++) {
      Entry entry = entries[column];
      if (entry.overlap < shared) {
        break;
      }
      if (entry.length == length && entry.endsWith(shared, rest, offset)) {
        return column;
      }
    }
    return NONE;
  }
}
