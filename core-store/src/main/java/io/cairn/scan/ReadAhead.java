package io.cairn.scan;

import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.CellType;
import io.cairn.cell.KnownColumns;
import io.cairn.cell.RowRun;

/**
 * Regular rows that have been taken from a file before the merge has reached them. They are passed
 * whole; or else, where another file's row is irregular, shown again cell by cell.
 */
final class ReadAhead implements CellCursor {
  private final RowRun rows;
  private final Layer layer;
  private final boolean[] replaced;
  private final boolean showsNulls;
  private final Cell cell = new Cell();
  private int row;
  private int column;
  private boolean startsRow;

  /**
   * @param showsNulls whether its cells include {@link NullMarkers}, whose columns must be known
   */
  ReadAhead(KnownColumns columns, Layer layer, boolean showsNulls) {
    this.showsNulls = showsNulls;
    this.rows = new RowRun(columns);
    this.layer = layer;
    this.replaced = new boolean[columns.count()];
    for (int i = KnownColumns.MARKER + 1; i < replaced.length; i++) {
      replaced[i] = layer.replaces(columns.qualifier(i).view());
    }
  }

  /** Takes rows from a cursor that stands at the start of one; false if there are none. */
  boolean fill(CellCursor source, long oldest, long newest) {
    if (layer.stamp().isEmpty()) {
      rows.clear(oldest, newest);
      source.takeRows(rows);
    } else {
      long stamp = layer.stamp().getAsLong();
      rows.clear(Long.MIN_VALUE, Long.MAX_VALUE);
      if (stamp >= oldest && stamp <= newest) {
        source.takeRows(rows);
        rows.restamp(stamp);
      }
    }
    cell.family().set(source.cell().family());
    return moveTo(0);
  }

  RowRun rows() {
    return rows;
  }

  Layer layer() {
    return layer;
  }

  /** See {@link Layer#replaced}. */
  boolean replaces(int column) {
    return replaced[column];
  }

  int row() {
    return row;
  }

  /** Moves to a row, if there is one. Until {@link #showFirstCell}, the cell has only its key. */
  boolean moveTo(int row) {
    this.row = row;
    if (row == rows.rows()) {
      return false;
    }
    rows.key(row, cell.row());
    return true;
  }

  void showFirstCell() {
    startsRow = true;
    showFrom(0);
  }

  @Override
  public boolean next() {
    startsRow = false;
    if (row == rows.rows() || showFrom(column + 1)) {
      return row < rows.rows();
    }
    boolean more = moveTo(row + 1);
    if (more) {
      showFirstCell();
    }
    return more;
  }

  private boolean showFrom(int least) {
    for (column = least; column < replaced.length; column++) {
      int at = rows.cell(row, column);
      if (rows.has(at) || (showsNulls && replaced[column])) {
        cell.qualifier().set(rows.columns().qualifier(column));
        if (rows.has(at)) {
          showStored(at);
        } else {
          NullMarkers.makeOne(cell, firstTimestamp());
        }
        return true;
      }
    }
    return false;
  }

  private void showStored(int at) {
    cell.setType(column == KnownColumns.MARKER ? CellType.DELETE_FAMILY : CellType.PUT);
    cell.setTimestamp(rows.timestamp(at));
    cell.setSequence(rows.sequence(at));
    rows.value(at, cell.value());
  }

  /** That of the current row's first cell. */
  long firstTimestamp() {
    int first = rows.cell(row, 0);
    while (!rows.has(first)) {
      first++;
    }
    return rows.timestamp(first);
  }

  @Override
  public Cell cell() {
    return cell;
  }

  @Override
  public boolean startsRow() {
    return startsRow;
  }

  @Override
  public void close() {}
}
