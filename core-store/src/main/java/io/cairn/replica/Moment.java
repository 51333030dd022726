package io.cairn.replica;

import io.cairn.log.LogState;
import io.cairn.log.Segment;
import io.cairn.table.ReplicaState;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/**
 * A state that a table really had: a version, and its log up to a record that was the last one
 * while that version was the newest.
 *
 * @param asOf all that was acknowledged before this time is in it
 */
record Moment(TableVersion version, Instant asOf) {
  /** The present one. Of the log it reads only what has come after an earlier moment's. */
  static Moment of(TableLog table, LogState earlier) throws IOException {
    while (true) {
      Instant asOf =
          table.replica().state().map(ReplicaState::asOf).orElse(table.clock().instant());
      TableVersion version = table.latest();
      LogState log = version.log();
      if (log.segments().stream().noneMatch(Segment::isOpen)) {
        return new Moment(version, asOf);
      }
      boolean sameWriter = log.epoch() == earlier.epoch() && log.writer().equals(earlier.writer());
      LogState read = table.logs().pin(sameWriter ? rest(log, earlier) : log);
      if (table.isNewest(version)) {
        LogState pinned =
            log.pinnedLike(read).reaching(Math.max(read.lastStamp(), earlier.lastStamp()));
        return new Moment(version.withLog(pinned), asOf);
      }
    }
  }

  /** The open segment, from where the earlier read or a flush since has left it. */
  private static LogState rest(LogState log, LogState earlier) {
    Segment open = log.segments().get(log.segments().size() - 1);
    return log.withSegments(List.of(open.from(Math.max(open.start(), earlier.endOf(open)))));
  }
}
