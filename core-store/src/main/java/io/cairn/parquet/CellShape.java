package io.cairn.parquet;

import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanSplit;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnVector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * A row for each version of each cell, so that a row of any width is exported in bounded memory.
 *
 * @param keepsBareRows whether a row that has nothing but its key gets one line, with a NULL value
 */
record CellShape(Projection projection, CellChoice choice, boolean keepsBareRows) implements Shape {
  private static final ByteView NO_QUALIFIER = new ByteView();

  @Override
  public Layout layout() {
    return Layout.CELLS;
  }

  @Override
  public List<Column> columns() {
    return projection.columns();
  }

  @Override
  public Batches open(ScanSplit split, MisfitLog misfits, Configuration conf) {
    List<Integer> order = new ArrayList<>(projection.positions());
    Projection.CELLS.positions().stream().filter(i -> !order.contains(i)).forEach(order::add);
    return new Lines(split.openStoredCells(conf), order);
  }

  private final class Lines extends CellBatches {
    private final ColumnVector rows;
    private final ColumnVector families;
    private final ColumnVector qualifiers;
    private final ColumnVector timestamps;
    private final ColumnVector values;

    Lines(CellCursor cells, List<Integer> order) {
      super(cells, new Projection(null, order).columns());
      this.rows = batch.vector(order.indexOf(0));
      this.families = batch.vector(order.indexOf(1));
      this.qualifiers = batch.vector(order.indexOf(2));
      this.timestamps = batch.vector(order.indexOf(3));
      this.values = batch.vector(order.indexOf(4));
    }

    @Override
    void take() throws IOException {
      Cell cell = cells.cell();
      if (choice.takes(cell)) {
        values.setBytes(addLine(cell, cell.qualifier()), cell.value());
        nextInRow();
      } else if (keepsBareRows && cells.startsRow()) {
        int line = addLine(cell, NO_QUALIFIER);
        while (nextInRow()) {
          if (choice.takes(cells.cell())) {
            // The row has a value after all, which takes the place of this line.
            batch.setSize(line);
            return;
          }
        }
      } else {
        nextInRow();
      }
    }

    private int addLine(Cell cell, ByteView qualifier) {
      int line = addRow();
      rows.setBytes(line, cell.row());
      families.setBytes(line, cell.family());
      qualifiers.setBytes(line, qualifier);
      timestamps.setLong(line, cell.timestamp());
      return line;
    }
  }
}
