package io.cairn.parquet;

import io.cairn.cell.ByteBuilder;
import java.util.Arrays;

/**
 * The distinct values of a column chunk, numbered in order of arrival. The table knows a value only
 * by a 64-bit tag: a number is its own tag, and a byte string's is a hash, so its caller compares
 * the bytes and probes on.
 */
final class ValueDictionary {
  static final int VACANT = -1;

  private static final int FIRST_SLOTS = 1 << 8;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final ByteBuilder plain = new ByteBuilder();
  private int[] slots = vacantSlots(FIRST_SLOTS);
  private long[] tags = new long[FIRST_SLOTS];
  private int[] ends = new int[FIRST_SLOTS];
  private int size;

  int size() {
    return size;
  }

  /** The values in the PLAIN encoding. Append one here, then {@link #add} it. */
  ByteBuilder plain() {
    return plain;
  }

  /** The length of {@link #plain} when the dictionary had {@code count} values. */
  int plainLength(int count) {
    return count == 0 ? 0 : ends[count - 1];
  }

  long memoryBytes() {
    return plain.array().length + 4L * (slots.length + ends.length) + 8L * tags.length;
  }

  /** The first slot that is vacant or holds this tag. */
  int find(long tag) {
    return probe(tag, home(tag));
  }

  /** The next such slot, after one whose value only shared the tag. */
  int findAfter(long tag, int slot) {
    return probe(tag, (slot + 1) & (slots.length - 1));
  }

  int idAt(int slot) {
    return slots[slot];
  }

  /** Numbers the value that was just appended to {@link #plain}. Slots are stale afterwards. */
  int add(int vacantSlot, long tag) {
    slots[vacantSlot] = size;
    tags[size] = tag;
    ends[size] = plain.length();
    if (++size > slots.length / 2) {
      grow();
    }
    return size - 1;
  }

  private int home(long tag) {
    return (int) ((tag * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(slots.length - 1L));
  }

  private int probe(long tag, int from) {
    int slot = from;
    while (slots[slot] != VACANT && tags[slots[slot]] != tag) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private void grow() {
    tags = Arrays.copyOf(tags, slots.length + 1);
    ends = Arrays.copyOf(ends, slots.length + 1);
    slots = vacantSlots(slots.length * 2);
    for (int id = 0; id < size; id++) {
      int slot = home(tags[id]);
      while (slots[slot] != VACANT) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = id;
    }
  }

  private static int[] vacantSlots(int count) {
    int[] slots = new int[count];
    Arrays.fill(slots, VACANT);
    return slots;
  }
}
