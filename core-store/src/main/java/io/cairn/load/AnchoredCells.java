package io.cairn.load;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.schema.Schema;
import java.io.IOException;

/**
 * Gives each row a presence cell in a typed table's first family, if it has no cell there. That
 * comes last in its row, with the newest of the row's timestamps.
 */
final class AnchoredCells implements CellCursor {
  private final CellCursor cells;
  private final Cell presence = new Cell();
  private final ByteBuilder row = new ByteBuilder();
  private boolean lacksAnchor;
  private boolean atPresence;
  private boolean hasCell;

  AnchoredCells(CellCursor cells, ByteString firstFamily) {
    this.cells = cells;
    presence.family().set(firstFamily.view());
    presence.qualifier().set(Schema.PRESENCE.view());
  }

  @Override
  public boolean next() throws IOException {
    hasCell = atPresence ? hasCell : cells.next();
    atPresence = lacksAnchor && (!hasCell || cells.startsRow());
    if (atPresence) {
      presence.row().set(row.view());
      lacksAnchor = false;
    } else if (hasCell) {
      Cell cell = cells.cell();
      if (cells.startsRow()) {
        row.clear().put(cell.row());
        presence.setTimestamp(cell.timestamp());
        lacksAnchor = true;
      }
      presence.setTimestamp(Math.max(presence.timestamp(), cell.timestamp()));
      lacksAnchor &= !cell.family().contentEquals(presence.family());
    }
    return atPresence || hasCell;
  }

  @Override
  public Cell cell() {
    return atPresence ? presence : cells.cell();
  }

  @Override
  public boolean startsRow() {
    return !atPresence && cells.startsRow();
  }

  @Override
  public void close() throws IOException {
    cells.close();
  }
}
