package io.cairn.cell;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Function;

/**
 * The row keys from {@code start} up to but not including {@code stop}. As in HBase, an empty bound
 * is no bound: no row has an empty key.
 */
public record KeyRange(ByteString start, ByteString stop) implements Serializable {
  /** Every key. */
  public static final KeyRange ALL = new KeyRange(ByteString.EMPTY, ByteString.EMPTY);

  /** The range that holds one row. */
  public static KeyRange row(ByteString row) {
    return new KeyRange(row, row.successor());
  }

  /** The range from {@code first} to {@code last}, both included. */
  public static KeyRange closed(ByteString first, ByteString last) {
    return new KeyRange(first, last.successor());
  }

  /** The range of all keys that begin with {@code prefix}. */
  public static KeyRange prefix(ByteString prefix) {
    int length = prefix.length();
    while (length > 0 && prefix.array()[length - 1] == (byte) 0xFF) {
      length--;
    }
    byte[] stop = Arrays.copyOf(prefix.array(), length);
    if (length > 0) {
      stop[length - 1]++;
    }
    return new KeyRange(prefix, ByteString.wrap(stop));
  }

  /** The range of {@code start} and all greater keys. */
  public static KeyRange from(ByteString start) {
    return new KeyRange(start, ByteString.EMPTY);
  }

  /** The range of all keys that begin with {@code prefix}, or are less. */
  public static KeyRange throughPrefix(ByteString prefix) {
    return new KeyRange(ByteString.EMPTY, prefix(prefix).stop);
  }

  /**
   * Deals items into as few lists as can each be in key order, with no two ranges overlapping.
   *
   * @hidden
   */
  public static <T> List<List<T>> intoRuns(List<? extends T> items, Function<T, KeyRange> range) {
    List<T> byStart = new ArrayList<>(items);
    byStart.sort(Comparator.comparing(item -> range.apply(item).start()));
    Function<List<T>, KeyRange> last = run -> range.apply(run.get(run.size() - 1));
    Queue<List<T>> byEnd = new PriorityQueue<>((a, b) -> last.apply(a).compareStops(last.apply(b)));
    for (T item : byStart) {
      boolean fits =
          !byEnd.isEmpty() && last.apply(byEnd.element()).endsBefore(range.apply(item).start());
      List<T> run = fits ? byEnd.remove() : new ArrayList<>();
      run.add(item);
      byEnd.add(run);
    }
    return List.copyOf(byEnd);
  }

  /** Whether no key lies in it. */
  public boolean isEmpty() {
    return endsBefore(start);
  }

  /** Whether the only key in this range is {@link #start}. */
  public boolean isSingleRow() {
    int length = start.length();
    return stop.length() == length + 1
        && stop.array()[length] == 0
        && Arrays.equals(start.array(), 0, length, stop.array(), 0, length);
  }

  /** Whether every key of this range is less than {@code row}. */
  public boolean endsBefore(ByteString row) {
    return !stop.isEmpty() && row.compareTo(stop) >= 0;
  }

  /** Whether every key of this range is less than {@code row}. */
  public boolean endsBefore(ByteView row) {
    return !stop.isEmpty() && row.compare(stop) >= 0;
  }

  /** Whether a key lies in it. */
  public boolean contains(ByteView row) {
    return row.compare(start) >= 0 && !endsBefore(row);
  }

  /** Whether any key lies in both. */
  public boolean overlaps(KeyRange other) {
    return !intersect(other).isEmpty();
  }

  /** The keys in both ranges; the result may be empty. */
  public KeyRange intersect(KeyRange other) {
    return new KeyRange(
        start.compareTo(other.start) >= 0 ? start : other.start,
        compareStops(other) <= 0 ? stop : other.stop);
  }

  /**
   * Orders ranges by where they end; an unbounded one ends last.
   *
   * @hidden
   */
  public int compareStops(KeyRange other) {
    return stop.isEmpty() || other.stop.isEmpty()
        ? Boolean.compare(stop.isEmpty(), other.stop.isEmpty())
        : stop.compareTo(other.stop);
  }

  @Override
  public String toString() {
    return "[" + start + ", " + stop + ")";
  }
}
