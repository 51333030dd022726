package io.cairn.hbase;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.KeptCell;
import io.cairn.scan.NullMarkers;
import java.io.IOException;

/** A scan's visible cells and its {@linkplain ScanSplit#openMarkers markers}, in key order. */
final class WithMarkers implements CellCursor {
  private final CellCursor cells;
  private final CellCursor markers;
  private final Cell marker = new Cell();
  private final ByteBuilder row = new ByteBuilder();
  private final KeptCell lastMarker = new KeptCell();
  private boolean started;
  private boolean hasCell;
  private boolean hasMarker;
  private boolean onMarker;
  private boolean startsRow;

  WithMarkers(CellCursor cells, CellCursor markers) {
    this.cells = cells;
    this.markers = markers;
  }

  @Override
  public boolean next() throws IOException {
    if (!started || !onMarker) {
      hasCell = cells.next();
    }
    if (!started || onMarker) {
      nextMarker();
    }
    started = true;
    while (hasMarker && !settleMarker()) {
      nextMarker();
    }
    onMarker = hasMarker && (!hasCell || marker.compareKey(cells.cell()) < 0);
    if (!onMarker && !hasCell) {
      return false;
    }
    if (onMarker) {
      lastMarker.keep(marker);
    }
    startsRow = !cell().row().contentEquals(row.view());
    if (startsRow) {
      row.clear().put(cell().row());
    }
    return true;
  }

  private void nextMarker() throws IOException {
    hasMarker = markers.next();
    if (hasMarker) {
      marker.set(markers.cell()).value().move(0, 0);
    }
  }

  /**
   * A NULL spares a later put that has its timestamp, and HBase's marker would not, so that marker
   * moves just below the put. False if it then says nothing, or nothing new.
   */
  private boolean settleMarker() {
    if (hasCell && NullMarkers.isOne(markers.cell()) && isSameVersion(marker, cells.cell())) {
      marker.setTimestamp(marker.timestamp() - 1);
    }
    return marker.timestamp() >= 0 && marker.compareKey(lastMarker.cell()) > 0;
  }

  private static boolean isSameVersion(Cell left, Cell right) {
    return left.timestamp() == right.timestamp()
        && left.qualifier().contentEquals(right.qualifier())
        && left.family().contentEquals(right.family())
        && left.row().contentEquals(right.row());
  }

  @Override
  public Cell cell() {
    return onMarker ? marker : cells.cell();
  }

  @Override
  public boolean startsRow() {
    return startsRow;
  }

  @Override
  public void close() throws IOException {
    try (markers) {
      cells.close();
    }
  }
}
