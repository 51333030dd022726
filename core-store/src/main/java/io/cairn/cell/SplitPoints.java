package io.cairn.cell;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keys that cut the key space into ranges, such as a table's regions. With n keys there are n + 1
 * ranges, and a key is the first of the range to its right.
 */
public final class SplitPoints implements Serializable {
  private static final long serialVersionUID = 1L;

  /** No cut, and so one range. */
  public static final SplitPoints NONE = of(List.of());

  private final List<ByteString> keys;

  // The first 16 bytes of each key, which settle nearly every comparison of a search.
  private final long[] highs;
  private final long[] lows;

  private SplitPoints(List<ByteString> keys) {
    this.keys = keys;
    this.highs = keys.stream().mapToLong(key -> high(key.view())).toArray();
    this.lows = keys.stream().mapToLong(key -> low(key.view())).toArray();
  }

  /** Sorts the keys, and drops repeats and the empty key. */
  public static SplitPoints of(Collection<ByteString> keys) {
    TreeSet<ByteString> sorted = new TreeSet<>(keys);
    sorted.remove(ByteString.EMPTY);
    return new SplitPoints(List.copyOf(sorted));
  }

  /** The keys in ascending order. */
  public List<ByteString> keys() {
    return keys;
  }

  /** One more than the number of keys. */
  public int rangeCount() {
    return keys.size() + 1;
  }

  /** One of the {@link #ranges}. */
  public KeyRange range(int index) {
    return new KeyRange(
        index == 0 ? ByteString.EMPTY : keys.get(index - 1),
        index == keys.size() ? ByteString.EMPTY : keys.get(index));
  }

  /** The ranges in order. Together they hold every key. */
  public List<KeyRange> ranges() {
    return IntStream.range(0, rangeCount()).mapToObj(this::range).toList();
  }

  /** The ranges that hold any of the keys, in order. */
  public List<KeyRange> overlapping(KeyRanges wanted) {
    List<KeyRange> found = new ArrayList<>();
    int next = 0;
    for (KeyRange keys : wanted.ranges()) {
      next = Math.max(next, indexOf(keys.start().view()));
      for (; next < rangeCount() && range(next).overlaps(keys); next++) {
        found.add(range(next));
      }
    }
    return found;
  }

  /** The cuts of both. */
  public SplitPoints union(SplitPoints other) {
    List<ByteString> all = new ArrayList<>(keys);
    all.addAll(other.keys);
    return of(all);
  }

  /** The cuts that the other lacks. */
  public SplitPoints without(SplitPoints other) {
    TreeSet<ByteString> rest = new TreeSet<>(keys);
    other.keys.forEach(rest::remove);
    return of(rest);
  }

  /** The index of the range that holds {@code row}. */
  public int indexOf(ByteView row) {
    long high = high(row);
    int first = countBelow(high);
    return first < highs.length && highs[first] == high ? searchTies(row, high, first) : first;
  }

  /** It has no branch for random keys to defeat. */
  private int countBelow(long high) {
    int count = 0;
    for (int left = highs.length; left > 0; left >>>= 1) {
      int step = (left + 1) >>> 1;
      count += highs[count + step - 1] < high ? step : 0;
    }
    return count;
  }

  private int searchTies(ByteView row, long high, int from) {
    long low = low(row);
    return Bisection.skipWhile(
        from,
        highs.length,
        at ->
            high == highs[at]
                && (low == lows[at] ? row.compare(keys.get(at)) >= 0 : low > lows[at]));
  }

  // Flipping the sign bit lets signed comparisons order the bytes as unsigned.
  private static long high(ByteView key) {
    return key.prefix() ^ Long.MIN_VALUE;
  }

  private static long low(ByteView key) {
    int rest = key.length() - Long.BYTES;
    return (rest > 0 ? Bytes.prefix(key.array(), key.offset() + Long.BYTES, rest) : 0)
        ^ Long.MIN_VALUE;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SplitPoints that && keys.equals(that.keys);
  }

  @Override
  public int hashCode() {
    return keys.hashCode();
  }

  @Override
  public String toString() {
    return keys.toString();
  }
}
