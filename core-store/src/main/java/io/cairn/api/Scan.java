package io.cairn.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.error.UsageException;

/**
 * Reads rows in key order. As in HBase, a reversed scan starts at its greatest key, and an empty
 * start or stop is no bound.
 */
public final class Scan extends Query<Scan> {
  private Bound start = Bound.NONE;
  private Bound stop = Bound.NONE;
  private KeyRanges within = KeyRanges.ALL;
  private boolean reversed;
  private long limit = Long.MAX_VALUE;

  private record Bound(ByteString row, boolean included) {
    static final Bound NONE = new Bound(ByteString.EMPTY, true);

    ByteString asLower() {
      return included || row.isEmpty() ? row : row.successor();
    }

    ByteString asUpper() {
      return !included || row.isEmpty() ? row : row.successor();
    }
  }

  /** Asks for the newest version of every column of every row. */
  public Scan() {}

  /** Begins with this key. */
  public Scan startAt(byte[] row) {
    start = new Bound(Mutation.copy(row), true);
    return this;
  }

  /** The same for a key of text. */
  public Scan startAt(String row) {
    return startAt(row.getBytes(UTF_8));
  }

  /** Begins with the first key beyond this one. */
  public Scan startAfter(byte[] row) {
    start = new Bound(Mutation.copy(row), false);
    return this;
  }

  /** Goes on from the key of the last row that an earlier scan has returned. */
  public Scan startAfter(ByteString row) {
    return startAfter(row.array());
  }

  /** Ends just short of this key. */
  public Scan stopBefore(byte[] row) {
    stop = new Bound(Mutation.copy(row), false);
    return this;
  }

  /** The same for a key of text. */
  public Scan stopBefore(String row) {
    return stopBefore(row.getBytes(UTF_8));
  }

  /** Ends with this key. */
  public Scan stopAt(byte[] row) {
    stop = new Bound(Mutation.copy(row), true);
    return this;
  }

  /** Only keys that begin with these bytes. */
  public Scan prefix(byte[] prefix) {
    return within(KeyRanges.of(KeyRange.prefix(Mutation.copy(prefix))));
  }

  /** The same for a prefix of text. */
  public Scan prefix(String prefix) {
    return prefix(prefix.getBytes(UTF_8));
  }

  /** Only keys in these ranges. What lies between them is not read. */
  public Scan within(KeyRanges keys) {
    within = within.intersect(keys);
    return this;
  }

  /** Reads from the greatest key down. */
  public Scan reversed() {
    reversed = true;
    return this;
  }

  /** At most so many rows. */
  public Scan limit(long rows) {
    limit = checkedLimit(rows);
    return this;
  }

  static long checkedLimit(long rows) {
    if (rows < 0) {
      throw new UsageException("a limit cannot be negative, but is " + rows);
    }
    return rows;
  }

  /** A scan that can be changed apart from this one. */
  public Scan copy() {
    Scan copy = copyInto(new Scan());
    copy.start = start;
    copy.stop = stop;
    copy.within = within;
    copy.reversed = reversed;
    copy.limit = limit;
    return copy;
  }

  /** The keys that the start, the stop, prefixes and ranges all allow. */
  public KeyRanges keys() {
    return within.intersect(
        reversed
            ? new KeyRange(stop.asLower(), start.asUpper())
            : new KeyRange(start.asLower(), stop.asUpper()));
  }

  /** Whether {@link #reversed} was called. */
  public boolean isReversed() {
    return reversed;
  }

  /** The most rows; the greatest {@code long} unless a limit was given. */
  public long limit() {
    return limit;
  }

  @Override
  Scan self() {
    return this;
  }
}
