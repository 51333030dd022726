package io.cairn.parquet;

import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.plan.BatchReader;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnBatch;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Batches that are filled cell by cell. */
abstract class CellBatches implements Shape.Batches {
  /** What a cell takes in a batch besides its bytes. */
  private static final int CELL_BYTES = 32;

  final CellCursor cells;
  final ColumnBatch batch;
  private boolean started;
  private long bytes;

  /** Whether the cursor stands at a cell, which is the next to be taken. */
  boolean hasCell;

  CellBatches(CellCursor cells, List<Column> columns) {
    this.cells = cells;
    this.batch =
        new ColumnBatch(
            columns.stream().map(Column::type).toList(), BatchReader.capacityFor(columns.size()));
  }

  @Override
  public final boolean next(boolean seeksRowEnd) throws IOException {
    if (!started) {
      started = true;
      hasCell = cells.next();
    }
    if (!hasCell) {
      return false;
    }
    batch.clear();
    bytes = 0;
    do {
      take();
    } while (hasCell
        && batch.size() < batch.capacity()
        && bytes < BatchReader.FULL_BYTES
        && !(seeksRowEnd && cells.startsRow()));
    return true;
  }

  /** Moves past one or more cells, and makes at most one row of the batch from them. */
  abstract void take() throws IOException;

  /** Moves on, and tells whether the row has another cell. */
  final boolean nextInRow() throws IOException {
    Cell cell = cells.cell();
    bytes += CELL_BYTES + cell.row().length() + cell.qualifier().length() + cell.value().length();
    hasCell = cells.next();
    return hasCell && !cells.startsRow();
  }

  final int addRow() {
    batch.setSize(batch.size() + 1);
    return batch.size() - 1;
  }

  @Override
  public final ColumnBatch batch() {
    return batch;
  }

  @Override
  public final @Nullable ByteView nextRow() {
    return hasCell && cells.startsRow() ? cells.cell().row() : null;
  }

  @Override
  public final void close() throws IOException {
    cells.close();
  }
}
