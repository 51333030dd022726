package io.cairn.write;

import org.jspecify.annotations.Nullable;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import java.util.Arrays;

/**
 * Sorts packed rows in memory. Each row is one long: five bytes of its key, then its number. The
 * longs are sorted, and then each run of ties again by the next bytes on which the run differs, so
 * keys are seldom compared and rows never move.
 */
final class RowBuffer {
  private static final int NUMBER_BITS = 24;
  private static final int DIGIT_BYTES = (Long.SIZE - NUMBER_BITS) / Byte.SIZE;
  private static final long NUMBER_MASK = (1L << NUMBER_BITS) - 1;
  private static final int MOST_LEVELS = 32;

  /** Fewer rows than their numbers can count fit in this many bytes. */
  static final int MOST_BYTES = 128 << 20;

  private final ByteBuilder rows = new ByteBuilder();
  private final PackedRow row = new PackedRow();
  private int[] offsets = new int[0];
  private long[] entries = new long[0];

  int size() {
    return rows.length();
  }

  /** Copies whole rows. */
  void add(ByteView chunk) {
    rows.put(chunk);
  }

  /** Hands over the rows in order. They are forgotten, and hold until another is added. */
  RowSource sorted() {
    byte[] array = rows.array();
    int count = 0;
    for (int offset = 0; offset < rows.length(); offset += PackedRow.length(array, offset)) {
      if (count == offsets.length) {
        offsets = Arrays.copyOf(offsets, Math.max(1024, 2 * count));
      }
      offsets[count++] = offset;
    }
    if (entries.length < count) {
      entries = new long[offsets.length];
    }
    for (int i = 0; i < count; i++) {
      entries[i] = i;
    }
    sort(0, count, 0, 0);
    rows.clear();
    int end = count;
    return new RowSource() {
      private int next;

      @Override
      public @Nullable PackedRow next() {
        return next == end ? null : row.set(array, offset(entries[next++]));
      }
    };
  }

  private int offset(long entry) {
    return offsets[(int) (entry & NUMBER_MASK)];
  }

  /** Sorts entries whose keys, padded with zeros, agree before {@code depth}. */
  private void sort(int from, int to, int depth, int level) {
    if (to - from < 2) {
      return;
    }
    int start = level < MOST_LEVELS ? firstDifference(from, to, depth) : -1;
    if (start < 0) {
      sortByComparing(from, to);
      return;
    }
    for (int i = from; i < to; i++) {
      long digit = (word(entries[i], start) ^ Long.MIN_VALUE) & ~NUMBER_MASK;
      entries[i] = digit | (entries[i] & NUMBER_MASK);
    }
    Arrays.sort(entries, from, to);
    int run = from;
    for (int i = from + 1; i <= to; i++) {
      if (i == to || (entries[i] ^ entries[run]) >>> NUMBER_BITS != 0) {
        sort(run, i, start + DIGIT_BYTES, level + 1);
        run = i;
      }
    }
  }

  /** The first position from {@code depth} on where the padded keys differ, or -1. */
  private int firstDifference(int from, int to, int depth) {
    for (int position = depth; ; position += Long.BYTES) {
      long first = word(entries[from], position);
      long differences = 0;
      int longest = 0;
      for (int i = from; i < to; i++) {
        differences |= first ^ word(entries[i], position);
        longest = Math.max(longest, PackedRow.keyLength(rows.array(), offset(entries[i])));
      }
      if (differences != 0) {
        return position + Long.numberOfLeadingZeros(differences) / Byte.SIZE;
      }
      if (longest <= position + Long.BYTES) {
        return -1;
      }
    }
  }

  private long word(long entry, int position) {
    int offset = offset(entry);
    int rest = PackedRow.keyLength(rows.array(), offset) - position;
    return rest > 0 ? Bytes.prefix(rows.array(), offset + PackedRow.HEADER + position, rest) : 0;
  }

  /** For equal keys, and for keys that differ only in trailing zeros or very far along. */
  private void sortByComparing(int from, int to) {
    byte[] array = rows.array();
    int ordered = from + 1;
    while (ordered < to
        && PackedRow.compare(array, offset(entries[ordered - 1]), array, offset(entries[ordered]))
            <= 0) {
      ordered++;
    }
    if (ordered == to) {
      return;
    }
    Long[] boxed = new Long[to - from];
    Arrays.setAll(boxed, i -> entries[from + i]);
    Arrays.sort(boxed, (a, b) -> PackedRow.compare(array, offset(a), array, offset(b)));
    for (int i = 0; i < boxed.length; i++) {
      entries[from + i] = boxed[i];
    }
  }
}
