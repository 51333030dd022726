package io.cairn.scan;

import io.cairn.cell.Cell;
import io.cairn.cell.CellType;
import java.util.HashSet;
import java.util.Set;

/** Finds the cells at which HBase, reading a whole family, gives up on the rest of a column. */
final class ColumnEnds {
  private static final long NO_TIMESTAMP = Long.MIN_VALUE;

  private final ReadRules rules;
  private final Set<Long> deletedVersions = new HashSet<>();
  private long deletedUpTo;
  private boolean columnDeleted;
  private long takenTimestamp;
  private int taken;

  ColumnEnds(ReadRules rules) {
    this.rules = rules;
  }

  void beginRow() {
    deletedUpTo = NO_TIMESTAMP;
    deletedVersions.clear();
  }

  void beginColumn() {
    columnDeleted = false;
    takenTimestamp = NO_TIMESTAMP;
    taken = 0;
  }

  /** Takes in the next cell that HBase looks at. Errors call its file {@code file}. */
  boolean endsColumn(Cell cell, String file) {
    long timestamp = cell.timestamp();
    int minVersions = rules.retention().minVersions();
    boolean expired = timestamp < rules.oldestLive();
    if (expired && minVersions == 0) {
      return true;
    }
    if (Tags.hasExpired(cell, rules.now(), file)) {
      return false;
    }
    if (cell.type() != CellType.PUT) {
      noteMarker(cell.type(), timestamp);
      return false;
    }
    if (timestamp <= deletedUpTo) {
      return true;
    }
    if (deletedVersions.contains(timestamp)) {
      return false;
    }
    if (columnDeleted || timestamp < rules.times().min()) {
      return true;
    }
    if (timestamp == takenTimestamp || timestamp > rules.times().max()) {
      return false;
    }
    boolean ends = ++taken > rules.versions() || (expired && taken > minVersions);
    takenTimestamp = ends ? takenTimestamp : timestamp;
    return ends;
  }

  private void noteMarker(int type, long timestamp) {
    if (timestamp >= rules.times().min() && timestamp <= rules.newestMarker()) {
      switch (type) {
        case CellType.DELETE_FAMILY -> deletedUpTo = Math.max(deletedUpTo, timestamp);
        case CellType.DELETE_FAMILY_VERSION -> deletedVersions.add(timestamp);
        case CellType.DELETE_COLUMN -> columnDeleted = true;
        default -> takenTimestamp = timestamp;
      }
    }
  }

  /**
   * Whether the markers that were looked at in this row delete all that this family marker does.
   */
  boolean hasNoted(Cell marker) {
    return marker.timestamp() <= deletedUpTo
        || (marker.type() == CellType.DELETE_FAMILY_VERSION
            && deletedVersions.contains(marker.timestamp()));
  }
}
