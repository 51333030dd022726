package io.cairn.upkeep;

import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.CellType;
import io.cairn.cell.KeptCell;
import io.cairn.schema.CellAddress;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Leaves out the puts of dropped columns. They keep their rows alive, so a presence cell takes
 * their place in a family that has no other put as new. That cell sorts early, and so each row and
 * family is read whole before any of it is returned.
 */
final class DroppedColumns implements CellCursor {
  private static final ByteView PRESENCE = Schema.PRESENCE.view();

  private final CellCursor cells;
  private final CellAddress[] dropped;

  // The first of them are the current row and family; the others wait to be used again.
  private final List<KeptCell> copies = new ArrayList<>();
  private final KeptCell heir = new KeptCell();
  private int count;
  private int position;

  private boolean begun;
  private boolean hasMore;
  private boolean beginsRow;

  DroppedColumns(CellCursor cells, List<CellAddress> dropped) {
    this.cells = cells;
    this.dropped = dropped.toArray(CellAddress[]::new);
  }

  @Override
  public boolean next() throws IOException {
    if (++position < count) {
      return true;
    }
    if (!begun) {
      begun = true;
      hasMore = cells.next();
    }
    if (!hasMore) {
      count = 0;
      position = 0;
      return false;
    }
    readFamily();
    return true;
  }

  private void readFamily() throws IOException {
    count = 0;
    position = 0;
    beginsRow = cells.startsRow();
    long newestKept = Long.MIN_VALUE;
    long newestDropped = Long.MIN_VALUE;
    Cell last;
    do {
      Cell cell = cells.cell();
      boolean put = cell.type() == CellType.PUT;
      if (!put || !isDropped(cell)) {
        last = append(cell);
        newestKept =
            put && cell.tags().isEmpty() ? Math.max(newestKept, cell.timestamp()) : newestKept;
      } else {
        if (cell.timestamp() > newestDropped) {
          newestDropped = cell.timestamp();
          heir.keep(cell).qualifier().set(PRESENCE);
          heir.cell().value().move(0, 0);
        }
        last = heir.cell();
      }
      hasMore = cells.next();
    } while (hasMore && !cells.startsRow() && cells.cell().family().contentEquals(last.family()));
    if (newestDropped > newestKept) {
      insertHeir();
    }
  }

  private Cell append(Cell cell) {
    if (count == copies.size()) {
      copies.add(new KeptCell());
    }
    return copies.get(count++).keep(cell);
  }

  private void insertHeir() {
    append(heir.cell());
    for (int at = count - 1;
        at > 0 && heir.cell().compareInFamily(copies.get(at - 1).cell()) < 0;
        at--) {
      Collections.swap(copies, at, at - 1);
    }
  }

  private boolean isDropped(Cell cell) {
    for (CellAddress column : dropped) {
      if (column.holds(cell)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Cell cell() {
    return copies.get(position).cell();
  }

  @Override
  public boolean startsRow() {
    return beginsRow && position == 0;
  }

  @Override
  public void close() throws IOException {
    cells.close();
  }
}
