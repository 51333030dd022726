package io.cairn.scan;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.CellType;
import io.cairn.cell.RowRun;
import java.io.IOException;
import java.util.List;

/**
 * A file's cells, with a marker for each NULL that its list of replaced columns stands for. One
 * list cannot speak for the several writes that a compaction merges, so it writes these instead.
 *
 * <p>The marker is a {@code DeleteColumn} with the value {@code NULL}. Like the NULL, and unlike a
 * marker without that value, it spares a put that has its timestamp and ranks no lower.
 */
public final class NullMarkers implements CellCursor {
  /** A run has a place for every column of every row, so wider rows are not taken whole. */
  static final int MOST_COLUMNS_IN_RUN = 1024;

  private static final ByteString VALUE = ByteString.utf8("NULL");

  private final CellCursor cells;
  private final ByteView[] replaced;
  private final long[] words;
  private final Cell cell = new Cell();
  private final Cell marker = new Cell();
  private final ByteBuilder row = new ByteBuilder();

  // The input stands at a cell that is yet to be returned, or at its end.
  private boolean ahead;
  private boolean rowEnded;
  private boolean ended;

  private int nextColumn;
  private boolean startsRow;

  NullMarkers(CellCursor cells, List<ByteString> replaced) {
    this.cells = cells;
    this.replaced = replaced.stream().map(ByteString::view).toArray(ByteView[]::new);
    this.words = replaced.stream().mapToLong(name -> name.view().prefix()).toArray();
    this.nextColumn = this.replaced.length;
  }

  /**
   * Makes a cell such a marker. A NULL is as old as the first cell that its row has in the file.
   */
  static void makeOne(Cell cell, long firstTimestamp) {
    cell.setType(CellType.DELETE_COLUMN);
    cell.setTimestamp(firstTimestamp);
    cell.setSequence(0);
    cell.value().set(VALUE);
  }

  public static boolean isOne(Cell cell) {
    return cell.type() == CellType.DELETE_COLUMN && cell.value().contentEquals(VALUE);
  }

  @Override
  public boolean next() throws IOException {
    if (!ahead) {
      ahead = true;
      ended = !cells.next();
      rowEnded = ended || cells.startsRow();
    }
    startsRow = rowEnded && nextColumn == replaced.length;
    if (startsRow) {
      if (ended) {
        return false;
      }
      beginRow(cells.cell());
    }
    showNext();
    return true;
  }

  private void showNext() {
    int order =
        rowEnded
            ? 1
            : nextColumn == replaced.length ? -1 : compareWithNext(cells.cell().qualifier());
    if (order > 0) {
      cell.set(marker).qualifier().set(replaced[nextColumn]);
    } else {
      cell.set(cells.cell());
      ahead = false;
    }
    nextColumn += order >= 0 ? 1 : 0;
  }

  /** The run gets no markers: whoever shows it as cells has to make them. */
  @Override
  public void takeRows(RowRun run) {
    if (replaced.length <= MOST_COLUMNS_IN_RUN) {
      cells.takeRows(run);
    }
    if (run.rows() > 0) {
      ahead = true;
      startsRow = true;
      beginRow(cells.cell());
      showNext();
    }
  }

  private int compareWithNext(ByteView qualifier) {
    ByteView next = replaced[nextColumn];
    boolean same = qualifier.length() == next.length() && qualifier.prefix() == words[nextColumn];
    return same && next.length() <= Long.BYTES ? 0 : qualifier.compare(next);
  }

  /** If the current cell is a marker that it has made, makes no more for this row. */
  void skipMarkers() {
    if (ahead) {
      nextColumn = replaced.length;
    }
  }

  private void beginRow(Cell first) {
    rowEnded = false;
    nextColumn = 0;
    marker.row().set(row.clear().put(first.row()).view());
    makeOne(marker, first.timestamp());
    if (marker.family().isEmpty()) {
      marker.family().set(first.family().copy().view());
    }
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
  public void close() throws IOException {
    cells.close();
  }
}
