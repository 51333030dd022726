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

  public Scan startAt(byte[] row) {
    start = new Bound(Mutation.copy(row), true);
    return this;
  }

  public Scan startAt(String row) {
    return startAt(row.getBytes(UTF_8));
  }

  public Scan startAfter(byte[] row) {
    start = new Bound(Mutation.copy(row), false);
    return this;
  }

  /** Goes on from the key of the last row that an earlier scan has returned. */
  public Scan startAfter(ByteString row) {
    return startAfter(row.array());
  }

  public Scan stopBefore(byte[] row) {
    stop = new Bound(Mutation.copy(row), false);
    return this;
  }

  public Scan stopBefore(String row) {
    return stopBefore(row.getBytes(UTF_8));
  }

  public Scan stopAt(byte[] row) {
    stop = new Bound(Mutation.copy(row), true);
    return this;
  }

  /** Only keys that begin with these bytes. */
  public Scan prefix(byte[] prefix) {
    return within(KeyRanges.of(KeyRange.prefix(Mutation.copy(prefix))));
  }

  public Scan prefix(String prefix) {
    return prefix(prefix.getBytes(UTF_8));
  }

  /** Only keys in these ranges. What lies between them is not read. */
  public Scan within(KeyRanges keys) {
    within = within.intersect(keys);
    return this;
  }

  public Scan reversed() {
    reversed = true;
    return this;
  }

  /** At most so many rows. */
  public Scan limit(long rows) {
    if (rows < 0) {
      throw new UsageException("a limit cannot be negative, but is " + rows);
    }
    limit = rows;
    return this;
  }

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

  public boolean isReversed() {
    return reversed;
  }

  public long limit() {
    return limit;
  }

  @Override
  Scan self() {
    return this;
  }
}
