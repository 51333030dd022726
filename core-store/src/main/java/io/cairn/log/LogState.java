package io.cairn.log;

import io.cairn.error.Names;
import io.cairn.fs.FileIds;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a version says about the embedded writer and its log.
 *
 * @param epoch rises when a writer takes over, and when the log is retired
 * @param writer the id of the writer that holds the epoch, or empty if the last one has closed
 * @param leaseMillis how long that writer may give no sign of life
 * @param segments oldest first; only the last may be open
 * @param lastStamp the latest timestamp that an embedded writer is known to have chosen
 * @param unloggedFlush the last version that flushed writes which the log does not have, or 0
 */
public record LogState(
    long epoch,
    String writer,
    long leaseMillis,
    List<Segment> segments,
    long lastStamp,
    long unloggedFlush)
    implements Serializable {

  public static final LogState NONE = new LogState(0, "", 0, List.of(), 0, 0);

  public LogState {
    segments = List.copyOf(segments);
    if (!writer.isEmpty() && !FileIds.isId(writer)) {
      throw new IllegalArgumentException(Names.quote(writer) + " is not the id of a writer");
    }
  }

  public LogState takenBy(String newWriter, Duration lease) {
    return new LogState(epoch + 1, newWriter, lease.toMillis(), segments, lastStamp, unloggedFlush);
  }

  public LogState released() {
    return new LogState(epoch, "", 0, segments, lastStamp, unloggedFlush);
  }

  /** The log after all rows have been replaced. Its writer, if any, begins another. */
  public LogState retired() {
    return epoch == 0
        ? this
        : new LogState(epoch + 1, writer, leaseMillis, List.of(), lastStamp, unloggedFlush);
  }

  public LogState withSegments(List<Segment> others) {
    return new LogState(epoch, writer, leaseMillis, others, lastStamp, unloggedFlush);
  }

  public LogState reaching(long stamp) {
    long latest = Math.max(lastStamp, stamp);
    return new LogState(epoch, writer, leaseMillis, segments, latest, unloggedFlush);
  }

  public LogState withUnloggedFlush(long version) {
    return new LogState(epoch, writer, leaseMillis, segments, lastStamp, version);
  }

  /** Ends the open segment at an offset, and adds the next. */
  public LogState rolled(long end, String next) {
    List<Segment> all = new ArrayList<>();
    segments.forEach(segment -> all.add(segment.isOpen() ? segment.upTo(end) : segment));
    all.add(new Segment(next, 0, Segment.OPEN));
    return withSegments(all);
  }

  /** Leaves out all that comes before a position, which a flush has put into HFiles. */
  public LogState flushedUpTo(LogPosition position) {
    List<Segment> rest = new ArrayList<>();
    for (Segment segment : segments) {
      if (segment.name().equals(position.segment())) {
        rest.clear();
        if (segment.end() != position.offset()) {
          rest.add(segment.from(position.offset()));
        }
      } else {
        rest.add(segment);
      }
    }
    return withSegments(rest);
  }

  /** Whether there is no writer, and nothing to flush. */
  public boolean isIdle() {
    return writer.isEmpty() && segments.isEmpty();
  }

  /** Whether this log has any part of that file. */
  public boolean has(Segment file) {
    return segments.stream().anyMatch(segment -> segment.name().equals(file.name()));
  }

  /** Where a pinned log ends in a file, or 0 if it has no part of it. */
  public long endOf(Segment file) {
    return segments.stream()
        .filter(it -> it.name().equals(file.name()))
        .mapToLong(Segment::end)
        .sum();
  }

  /** The segments, without what an earlier state that was pinned has of them. */
  public LogState after(LogState pinned) {
    Map<String, Long> ends = new HashMap<>();
    pinned.segments.forEach(segment -> ends.put(segment.name(), segment.end()));
    return withSegments(
        segments.stream().map(it -> it.from(ends.getOrDefault(it.name(), it.start()))).toList());
  }

  /** Whether this log has only grown since that state. */
  public boolean continues(LogState earlier) {
    // A recovery may end a segment before the last records that a stalled writer has added.
    return epoch == earlier.epoch
        && segments.stream().allMatch(it -> it.isOpen() || it.end() >= earlier.endOf(it))
        && (earlier.segments.isEmpty()
            || (!segments.isEmpty()
                && segments
                    .get(0)
                    .upTo(Segment.OPEN)
                    .equals(earlier.segments.get(0).upTo(Segment.OPEN))));
  }

  /** This log, up to where a read of its later part has ended. */
  public LogState pinnedLike(LogState read) {
    return withSegments(
        segments.stream().map(it -> it.isOpen() ? it.upTo(read.end().offset()) : it).toList());
  }

  /** Where the last segment ends, which must not be open. */
  public LogPosition end() {
    if (segments.isEmpty()) {
      return LogPosition.START;
    }
    Segment last = segments.get(segments.size() - 1);
    return new LogPosition(last.name(), last.end());
  }

  /** The bytes of records, where no segment is open. */
  public long bytes() {
    return segments.stream().mapToLong(segment -> segment.end() - segment.start()).sum();
  }
}
