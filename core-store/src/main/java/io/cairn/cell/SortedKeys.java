package io.cairn.cell;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Many distinct row keys in ascending order, in one array that can be filled again. */
public final class SortedKeys {
  private final ByteBuilder bytes = new ByteBuilder();
  private final ByteView last = new ByteView();
  private int[] ends = new int[64];
  private int size;

  /** Appends a key that is not less than the last one. A repeat is left out. */
  public void add(ByteView key) {
    if (size > 0 && get(size - 1, last).contentEquals(key)) {
      return;
    }
    if (size + 1 == ends.length) {
      ends = Arrays.copyOf(ends, 2 * ends.length);
    }
    ends[++size] = bytes.put(key).length();
  }

  public void clear() {
    bytes.clear();
    size = 0;
  }

  public int size() {
    return size;
  }

  /** Points a view at a key. */
  public ByteView get(int position, ByteView into) {
    return into.set(bytes.array(), ends[position], ends[position + 1] - ends[position]);
  }

  /** The range from the first key to the last. */
  public KeyRanges span() {
    return size == 0
        ? KeyRanges.NONE
        : KeyRanges.of(KeyRange.closed(get(0, last).copy(), get(size - 1, last).copy()));
  }

  public KeyRanges toRanges() {
    return new KeyRanges(
        IntStream.range(0, size).mapToObj(i -> KeyRange.row(get(i, last).copy())).toList());
  }

  /** The position of the first key in a range. It has none unless {@link #endOf} is greater. */
  public int startOf(KeyRange range) {
    return firstNotBefore(range.start().view(), 0);
  }

  public int endOf(KeyRange range) {
    return range.stop().isEmpty() ? size : firstNotBefore(range.stop().view(), 0);
  }

  /** The first position from {@code from} on whose key is not less than a row, or else the size. */
  public int firstNotBefore(ByteView row, int from) {
    int low = from;
    int high = from;
    // The key is mostly near, so the search widens from there.
    for (int step = 1; high < size && isBefore(high, row); step *= 2) {
      low = high + 1;
      high = Math.min(size, high + step);
    }
    return Bisection.skipWhile(low, high, position -> isBefore(position, row));
  }

  private boolean isBefore(int position, ByteView row) {
    return Arrays.compareUnsigned(
            bytes.array(), ends[position], ends[position + 1], row.array(), row.offset(), row.end())
        < 0;
  }
}
