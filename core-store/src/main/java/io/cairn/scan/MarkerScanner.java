package io.cairn.scan;

import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.CellType;
import java.io.IOException;
import java.util.List;

/**
 * The delete markers of some stores that still say something, in key order. A NULL is one of {@link
 * NullMarkers}.
 */
public final class MarkerScanner implements CellCursor {
  private final CompactingScanner cells;
  private boolean startsRow;

  /** The stores are in the order of their families; {@code now} is for the TTLs of markers. */
  public MarkerScanner(List<MergingScanner.Store> stores, long now) {
    cells = new CompactingScanner(stores, new Pruning(now, Long.MIN_VALUE, true));
  }

  @Override
  public boolean next() throws IOException {
    startsRow = false;
    while (cells.next()) {
      startsRow |= cells.startsRow();
      if (cells.cell().type() != CellType.PUT) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Cell cell() {
    return cells.cell();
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
