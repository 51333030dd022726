package io.cairn.store;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellType;
import io.cairn.cell.FlatCursor;
import io.cairn.cell.FlatRow;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Chooses the timestamps of writes. They follow the clock and never step back. A put that a delete
 * of the same millisecond would hide gets the next one, and only its own row runs ahead by that.
 */
final class Stamps {
  /** Rows pile up only while the clock is behind, and then the stamp may as well move on. */
  private static final int MOST_ROWS = 1 << 16;

  private Map<ByteString, Recent> recent = new HashMap<>();
  private long current;
  private long latest;

  /** A row's latest stamp, and what has been deleted at it: families, and columns. */
  private record Recent(long stamp, Set<List<ByteString>> deleted) {
    boolean hidesAPutOf(FlatRow row) {
      for (FlatCursor cells = row.cells(); cells.next(); ) {
        Cell cell = cells.cell();
        if (cell.type() == CellType.PUT
            && cell.timestamp() == FlatRow.UNSTAMPED
            && (deleted.contains(family(cell)) || deleted.contains(column(cell)))) {
          return true;
        }
      }
      return false;
    }
  }

  /** Every stamp from here on is greater than this one. */
  Stamps(long lastStamp) {
    this.latest = lastStamp;
    this.current = lastStamp + 1;
  }

  private static List<ByteString> family(Cell cell) {
    return List.of(cell.family().copy());
  }

  private static List<ByteString> column(Cell cell) {
    return List.of(cell.family().copy(), cell.qualifier().copy());
  }

  /** The greatest stamp that has been given. */
  long latest() {
    return latest;
  }

  /** What a write would get now, or the latest stamp that one has got. */
  long upcoming() {
    return Math.max(current, latest);
  }

  void advanceTo(long least) {
    long next = recent.size() > MOST_ROWS ? Math.max(least, latest + 1) : least;
    if (next > current) {
      current = next;
      // A new map, because one that a large batch has grown would stay slow to go through.
      Map<ByteString, Recent> ahead = new HashMap<>();
      recent.forEach(
          (key, row) -> {
            if (row.stamp() >= next) {
              ahead.put(key, row);
            }
          });
      recent = ahead;
    }
  }

  /** What a write to a row would get now, at the least. */
  long of(ByteString key) {
    Recent known = recent.get(key);
    return known == null ? current : known.stamp();
  }

  /** Gives a row its stamp, if it needs one. The result takes its place. */
  FlatRow settle(FlatRow row) {
    Recent known = recent.isEmpty() ? null : recent.get(row.key().copy());
    long stamp = known == null ? current : known.stamp() + (known.hidesAPutOf(row) ? 1 : 0);
    FlatRow settled = row;
    if (row.stamp() == FlatRow.UNSTAMPED) {
      settled = row.settle(stamp);
      latest = Math.max(latest, stamp);
    }
    if (row.hasMarkers() || stamp > current) {
      known = known != null && known.stamp() == stamp ? known : new Recent(stamp, new HashSet<>());
      recent.put(row.key().copy(), known);
      noteDeletes(settled, known);
    }
    return settled;
  }

  private static void noteDeletes(FlatRow row, Recent into) {
    for (FlatCursor cells = row.cells(); cells.next(); ) {
      Cell cell = cells.cell();
      if (cell.type() != CellType.PUT && cell.timestamp() == into.stamp()) {
        into.deleted().add(CellType.isFamilyMarker(cell.type()) ? family(cell) : column(cell));
      }
    }
  }
}
