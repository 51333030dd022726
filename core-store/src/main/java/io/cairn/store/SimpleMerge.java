package io.cairn.store;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.CellType;
import io.cairn.cell.FlatCursor;
import io.cairn.cell.FlatRow;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The newest cells of a row, where each of its parts holds only puts or only deletes families. Most
 * rows are like that, and setting up the general merge would cost more than the rest of their read.
 * It knows nothing of time ranges and TTLs.
 */
final class SimpleMerge {
  /** Each further part copies those before it again. */
  private static final int MOST_PARTS_IN_A_FAMILY = 4;

  private static final FlatRow NO_CELLS = FlatRow.empty(new ByteView());

  private static final long NOT_DELETED = Long.MIN_VALUE;

  private final List<RowParts.Stored> stored;
  private final @Nullable FlatRow unflushed;
  private @Nullable FlatRow cells;

  private SimpleMerge(RowParts parts) {
    this.stored = parts.stored;
    this.unflushed = parts.unflushed;
  }

  /**
   * Up to so many cells of each column, which may be none; or null if the row needs the general
   * merge.
   */
  static @Nullable FlatRow of(RowParts parts, int versions) {
    FlatRow all = new SimpleMerge(parts).merge();
    return all == null ? null : all.newest(versions);
  }

  private @Nullable FlatRow merge() {
    if (unflushed != null && !isSimple(unflushed)) {
      return null;
    }
    for (int from = 0, to; from < stored.size(); from = to) {
      for (to = from + 1; to < stored.size() && stored.get(to).isOfFamilyOf(stored.get(from)); ) {
        to++;
      }
      if (to - from > MOST_PARTS_IN_A_FAMILY || !addFamily(stored.subList(from, to))) {
        return null;
      }
    }
    if (unflushed != null && !unflushed.hasMarkers()) {
      cells = cells == null ? unflushed : unflushed.over(cells);
    }
    return cells == null ? NO_CELLS : cells;
  }

  /** False if these parts are not simple. It puts them in order. */
  private boolean addFamily(List<RowParts.Stored> parts) {
    ByteString family = parts.get(0).family().name();
    long deletedUpTo = unflushed == null ? NOT_DELETED : deletedUpTo(unflushed, family);
    for (RowParts.Stored part : parts) {
      if (!isSimple(part.cells())) {
        return false;
      }
      deletedUpTo = Math.max(deletedUpTo, deletedUpTo(part.cells(), family));
    }
    if (parts.size() > 1) {
      parts.sort(Comparator.comparingLong(part -> part.write().rank()));
    }
    FlatRow live = null;
    long replacedAt = NOT_DELETED;
    for (RowParts.Stored part : parts) {
      FlatRow puts = part.cells();
      if (puts.hasMarkers() || (!puts.hasOwnTimes() && puts.stamp() <= deletedUpTo)) {
        continue;
      }
      boolean replaces = !part.write().replaced().isEmpty();
      if (reachesBack(puts, Math.max(deletedUpTo, replacedAt))
          || (replaces && (live != null || puts.hasOwnTimes()))) {
        return false;
      }
      replacedAt = replaces ? puts.stamp() : replacedAt;
      live = live == null ? puts : puts.over(live);
    }
    if (live != null) {
      cells = cells == null ? live : cells.followedBy(live);
    }
    return unflushed == null
        || unflushed.hasMarkers()
        || !reachesBack(unflushed, Math.max(deletedUpTo, replacedAt));
  }

  private static boolean reachesBack(FlatRow puts, long time) {
    return time != NOT_DELETED && puts.oldestTimestamp() <= time;
  }

  private static boolean isSimple(FlatRow part) {
    if (part.hasMarkers()) {
      for (FlatCursor markers = part.cells(); markers.next(); ) {
        if (markers.cell().type() != CellType.DELETE_FAMILY) {
          return false;
        }
      }
    }
    return !part.hasTags();
  }

  private static long deletedUpTo(FlatRow part, ByteString family) {
    if (!part.hasMarkers()) {
      return NOT_DELETED;
    }
    FlatCursor markers = part.cells().within(family);
    return markers.next() ? markers.cell().timestamp() : NOT_DELETED;
  }
}
