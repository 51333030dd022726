package io.cairn.scan;

import io.cairn.error.UsageException;
import java.io.Serializable;

/** The timestamps from {@code min} to {@code max}, both included. */
public record TimeRange(long min, long max) implements Serializable {
  /** Every timestamp. */
  public static final TimeRange ALL = new TimeRange(Long.MIN_VALUE, Long.MAX_VALUE);

  /**
   * All but the least timestamp, which no read returns.
   *
   * @hidden
   */
  public static final TimeRange READABLE = new TimeRange(Long.MIN_VALUE + 1, Long.MAX_VALUE);

  /** A range as HBase's users give it: {@code to} is not included. */
  public static TimeRange halfOpen(long from, long to) {
    if (from < 0 || to < from) {
      throw new UsageException(
          "a time range needs 0 <= start <= end, but is [" + from + ", " + to + ")");
    }
    return new TimeRange(from, to - 1);
  }

  /** The timestamps in both ranges. */
  public TimeRange intersect(TimeRange other) {
    long from = Math.max(min, other.min);
    long through = Math.min(max, other.max);
    return new TimeRange(from, through);
  }

  /** Just one timestamp. */
  public static TimeRange at(long timestamp) {
    return new TimeRange(timestamp, timestamp);
  }
}
