package io.cairn.scan;

import io.cairn.cell.Cell;

/**
 * The NULLs of one row and family. A write stores no cell for a NULL: its file lists the columns
 * that it replaces, and one of these that lacks a cell hides whatever is older in that column, by
 * timestamp and then precedence.
 */
final class ClearedColumns {
  private final SortedRun[] runs;

  // The runs that replace columns in this row. A run may have left the row, and its file too.
  private final int[] writers;
  private final Layer[] layers;
  private final long[] stamps;
  private int writerCount;
  private long newestStamp;

  // For each run, the last column in which it had a cell; columns are numbered as they come.
  private final long[] lastColumns;
  private long column;

  ClearedColumns(SortedRun[] runs) {
    this.runs = runs;
    this.writers = new int[runs.length];
    this.layers = new Layer[runs.length];
    this.stamps = new long[runs.length];
    this.lastColumns = new long[runs.length];
  }

  /** Starts a row and family that several runs share, and tells whether any can clear a column. */
  boolean begin(RowMerge merge, Visibility visibility) {
    writerCount = 0;
    newestStamp = Long.MIN_VALUE;
    for (int position = 0; position < merge.sharers(); position++) {
      int run = merge.sharer(position);
      Layer layer = runs[run].layer();
      long stamp = runs[run].cell().timestamp();
      if (!layer.replaced().isEmpty() && visibility.heedsMarkerAt(stamp)) {
        writers[writerCount++] = run;
        stamps[run] = stamp;
        newestStamp = Math.max(newestStamp, stamp);
        layers[run] = layer;
      }
    }
    return writerCount > 0;
  }

  /** Must be told of every cell of the row and family, in merged order. */
  void saw(int run, boolean startsColumn) {
    column += startsColumn ? 1 : 0;
    lastColumns[run] = column;
  }

  /** Whether the cell last seen is cleared. A newer write's own cell would have come before it. */
  boolean hides(int run) {
    Cell cell = runs[run].cell();
    if (cell.timestamp() > newestStamp) {
      return false;
    }
    for (int i = 0; i < writerCount; i++) {
      int writer = writers[i];
      if (lastColumns[writer] != column
          && isNewer(writer, runs[run])
          && layers[writer].replaces(cell.qualifier())) {
        return true;
      }
    }
    return false;
  }

  private boolean isNewer(int writer, SortedRun than) {
    long stamp = than.cell().timestamp();
    return stamps[writer] != stamp ? stamps[writer] > stamp : layers[writer].outranks(than.layer());
  }
}
