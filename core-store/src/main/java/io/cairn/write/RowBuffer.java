package io.cairn.write;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.KeySort;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sorts packed rows in memory. */
final class RowBuffer extends KeySort {
  /** Fewer than {@link #MOST_KEYS} rows fit in this many bytes. */
  static final int MOST_BYTES = 128 << 20;

  private final ByteBuilder rows = new ByteBuilder();
  private final PackedRow row = new PackedRow();
  private int[] offsets = new int[0];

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
    sort(count);
    rows.clear();
    int end = count;
    return new RowSource() {
      private int next;

      @Override
      public @Nullable PackedRow next() {
        return next == end ? null : row.set(array, offsets[numberAt(next++)]);
      }
    };
  }

  @Override
  protected ByteView key(int number, ByteView into) {
    int offset = offsets[number];
    return into.set(
        rows.array(), offset + PackedRow.HEADER, PackedRow.keyLength(rows.array(), offset));
  }

  @Override
  protected int compare(int number, int other) {
    return PackedRow.compare(rows.array(), offsets[number], rows.array(), offsets[other]);
  }
}
