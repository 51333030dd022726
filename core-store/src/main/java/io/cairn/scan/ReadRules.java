package io.cairn.scan;

import io.cairn.scan.Retention.KeepDeleted;
import java.io.Serializable;

/**
 * What one read asks of one family.
 *
 * @param requestedVersions the most versions wanted of a column; the family may allow fewer
 * @param now the time against which TTLs are judged, in epoch milliseconds
 */
public record ReadRules(Retention retention, int requestedVersions, TimeRange times, long now)
    implements Serializable {

  /** Whether a file whose cells, markers included, lie in {@code stamps} can change the answer. */
  public boolean isAffectedBy(TimeRange stamps, boolean hidesOlderCells) {
    boolean tooOld =
        stamps.max() < times.min() || (retention.minVersions() == 0 && stamps.max() < oldestLive());
    return !tooOld && stamps.min() <= (hidesOlderCells ? newestMarker() : times.max());
  }

  /** Whether neither the time range nor the TTL drops any cell that lies in {@code stamps}. */
  public boolean admitsAll(TimeRange stamps) {
    return stamps.min() >= Math.max(times.min(), oldestLive()) && stamps.max() <= times.max();
  }

  public int versions() {
    return Math.min(requestedVersions, retention.versions());
  }

  /** The oldest timestamp that has not expired. HBase never returns the least one of all. */
  long oldestLive() {
    return retention.ttlSeconds() == Retention.FOREVER
        ? Long.MIN_VALUE + 1
        : now - 1000L * retention.ttlSeconds();
  }

  /** Markers act from beyond the time range, unless the family keeps deleted cells. */
  long newestMarker() {
    return retention.keepDeleted() == KeepDeleted.FALSE ? Long.MAX_VALUE : times.max();
  }
}
