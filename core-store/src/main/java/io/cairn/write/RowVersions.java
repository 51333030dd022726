package io.cairn.write;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.CellType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Combines the cells of several packed rows that share a key, which arrive from the winner down.
 */
final class RowVersions {
  record Version(int column, long timestamp, int type, ByteString tags, ByteString value) {}

  private final Nulls nulls;
  private final int[] maxVersions;
  private final int[] counts;
  private final long[] oldest;
  private final List<Version> cells = new ArrayList<>();
  private final ByteView tags = new ByteView();
  private final ByteView value = new ByteView();
  private int rows;

  /** {@code maxVersions} has an entry for each column of the layout. */
  RowVersions(Nulls nulls, int[] maxVersions) {
    this.nulls = nulls;
    this.maxVersions = maxVersions;
    this.counts = new int[maxVersions.length];
    this.oldest = new long[maxVersions.length];
  }

  boolean isEmpty() {
    return rows == 0;
  }

  /** Keeps the row's cells that a reader could see, and says whether there were any. */
  boolean add(PackedRow row, long timestamp) {
    int before = cells.size();
    row.startCells(tags);
    for (int column = row.nextCell(value); column >= 0; column = row.nextCell(value)) {
      boolean cleared = nulls != Nulls.KEEP && counts[column] < rows;
      boolean overwritten = counts[column] > 0 && oldest[column] == timestamp;
      if (!cleared && !overwritten && counts[column] < maxVersions[column]) {
        counts[column]++;
        oldest[column] = timestamp;
        cells.add(new Version(column, timestamp, CellType.PUT, tags.copy(), value.copy()));
      }
    }
    for (int column = 0; nulls == Nulls.MARK && column < counts.length; column++) {
      // Only the newest NULL of a column needs a marker: all the rows before it had a value.
      if (counts[column] == rows) {
        cells.add(
            new Version(
                column, timestamp, CellType.DELETE_COLUMN, ByteString.EMPTY, ByteString.EMPTY));
      }
    }
    rows++;
    return cells.size() > before;
  }

  /** The cells in order, until {@link #clear}. */
  List<Version> sorted() {
    cells.sort(Comparator.comparingInt(Version::column));
    return cells;
  }

  void clear() {
    cells.forEach(cell -> counts[cell.column()] = 0);
    cells.clear();
    rows = 0;
  }
}
