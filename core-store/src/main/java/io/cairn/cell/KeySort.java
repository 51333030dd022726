package io.cairn.cell;

import java.util.Arrays;

/**
 * Sorts numbered keys where they lie. Each is one long: five bytes of the key, then its number. The
 * longs are sorted, and then each run of ties again by the next bytes on which the run differs, so
 * keys are seldom compared and never move.
 */
public abstract class KeySort {
  private static final int NUMBER_BITS = 24;
  private static final int DIGIT_BYTES = (Long.SIZE - NUMBER_BITS) / Byte.SIZE;
  private static final int MOST_LEVELS = 32;

  /** From so many entries on, counting their bytes beats comparing them. */
  private static final int LEAST_COUNTED = 256;

  public static final int MOST_KEYS = 1 << NUMBER_BITS;

  private static final long NUMBER_MASK = MOST_KEYS - 1;

  private final ByteView key = new ByteView();
  private long[] entries = new long[0];
  private long[] spare = new long[0];

  /** Points a view at a key. */
  protected abstract ByteView key(int number, ByteView into);

  /** The whole order, which must agree with that of the keys, and may settle ties. */
  protected abstract int compare(int number, int other);

  /** Sorts the keys with the numbers below {@code count}. */
  public final void sort(int count) {
    if (entries.length < count) {
      entries = new long[Math.max(count, 2 * entries.length)];
    }
    for (int i = 0; i < count; i++) {
      entries[i] = i;
    }
    sort(0, count, 0, 0);
  }

  /** The number of the key that has this place in the order. */
  public final int numberAt(int place) {
    return (int) (entries[place] & NUMBER_MASK);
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
      long digit = (word(i, start) ^ Long.MIN_VALUE) & ~NUMBER_MASK;
      entries[i] = digit | numberAt(i);
    }
    if (to - from < LEAST_COUNTED) {
      Arrays.sort(entries, from, to);
    } else {
      sortByCounting(from, to);
    }
    int run = from;
    for (int i = from + 1; i <= to; i++) {
      if (i == to || (entries[i] ^ entries[run]) >>> NUMBER_BITS != 0) {
        sort(run, i, start + DIGIT_BYTES, level + 1);
        run = i;
      }
    }
  }

  /** Deals the entries out by each byte of their digits in turn, the last first. */
  private void sortByCounting(int from, int to) {
    if (spare.length < to) {
      spare = new long[entries.length];
    }
    long[] source = entries;
    long[] target = spare;
    int[] starts = new int[1 << Byte.SIZE];
    for (int shift = NUMBER_BITS; shift < Long.SIZE; shift += Byte.SIZE) {
      Arrays.fill(starts, 0);
      for (int i = from; i < to; i++) {
        starts[byteOf(source[i], shift)]++;
      }
      for (int value = 0, start = from; value < starts.length; value++) {
        int count = starts[value];
        starts[value] = start;
        start += count;
      }
      for (int i = from; i < to; i++) {
        target[starts[byteOf(source[i], shift)]++] = source[i];
      }
      long[] filled = target;
      target = source;
      source = filled;
    }
    System.arraycopy(source, from, entries, from, to - from);
  }

  private static int byteOf(long entry, int shift) {
    return (int) ((entry ^ Long.MIN_VALUE) >>> shift) & 0xFF;
  }

  /** The first position from {@code depth} on where the padded keys differ, or -1. */
  private int firstDifference(int from, int to, int depth) {
    for (int position = depth; ; position += Long.BYTES) {
      long first = word(from, position);
      long differences = 0;
      int longest = 0;
      for (int i = from; i < to; i++) {
        differences |= first ^ word(i, position);
        longest = Math.max(longest, key.length());
      }
      if (differences != 0) {
        return position + Long.numberOfLeadingZeros(differences) / Byte.SIZE;
      }
      if (longest <= position + Long.BYTES) {
        return -1;
      }
    }
  }

  /** Leaves {@link #key} at the key. */
  private long word(int place, int position) {
    int rest = key(numberAt(place), key).length() - position;
    return rest > 0 ? Bytes.prefix(key.array(), key.offset() + position, rest) : 0;
  }

  /** For equal keys, and for keys that differ only in trailing zeros or very far along. */
  private void sortByComparing(int from, int to) {
    int ordered = from + 1;
    while (ordered < to && compare(numberAt(ordered - 1), numberAt(ordered)) <= 0) {
      ordered++;
    }
    if (ordered == to) {
      return;
    }
    Integer[] boxed = new Integer[to - from];
    Arrays.setAll(boxed, i -> numberAt(from + i));
    Arrays.sort(boxed, this::compare);
    for (int i = 0; i < boxed.length; i++) {
      entries[from + i] = boxed[i];
    }
  }
}
