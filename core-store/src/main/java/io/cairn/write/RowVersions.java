package io.cairn.write;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Combines the cells of several packed rows that share a key, which arrive from the winner down.
 */
final class RowVersions {
  record Version(int column, long timestamp, ByteString tags, ByteString value) {}

  private final boolean clearsNulls;
  private final int[] maxVersions;
  private final int[] counts;
  private final long[] oldest;
  private final List<Version> cells = new ArrayList<>();
  private final ByteView tags = new ByteView();
  private final ByteView value = new ByteView();
  private int rows;

  /** {@code maxVersions} has an entry for each column of the layout. */
  RowVersions(boolean clearsNulls, int[] maxVersions) {
    this.clearsNulls = clearsNulls;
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
      boolean cleared = clearsNulls && counts[column] < rows;
      boolean overwritten = counts[column] > 0 && oldest[column] == timestamp;
      if (!cleared && !overwritten && counts[column] < maxVersions[column]) {
        counts[column]++;
        oldest[column] = timestamp;
        cells.add(new Version(column, timestamp, tags.copy(), value.copy()));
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
