package io.cairn.parquet;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.plan.ScanSplit;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;

/**
 * A row for each row key, with these columns. No family has a colon in its name.
 *
 * <pre>
 * row                 binary
 * FAMILY              map of each qualifier to its newest value, for each family
 * FAMILY:timestamps   map of each qualifier to the timestamp of that value, for each family
 * FAMILY:older        array of the other versions, in cell order, for each family that keeps any
 * </pre>
 */
record FamilyShape(List<String> families, List<String> versioned, CellChoice choice)
    implements Shape {
  private static final ColumnType VERSIONS =
      ColumnType.array(
          ColumnType.struct(
              List.of("qualifier", "timestamp", "value"),
              List.of(ColumnType.BINARY, ColumnType.BIGINT, ColumnType.BINARY)));

  FamilyShape {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.add(Layout.KEY);
    for (String family : families) {
      if (!names.add(family)) {
        throw new UsageException(
            "family %s would share its name with another column; use the layout 'cells' or a mapping"
                .formatted(Names.quote(family)));
      }
    }
  }

  @Override
  public Layout layout() {
    return Layout.ROWS;
  }

  @Override
  public List<Column> columns() {
    List<Column> columns =
        new ArrayList<>(List.of(new Column(Layout.KEY, ColumnType.BINARY, null)));
    ColumnType values = ColumnType.map(ColumnType.BINARY, ColumnType.BINARY);
    ColumnType timestamps = ColumnType.map(ColumnType.BINARY, ColumnType.BIGINT);
    families.forEach(family -> columns.add(Column.of(family, values)));
    families.forEach(family -> columns.add(Column.of(family + Layout.TIMESTAMPS, timestamps)));
    versioned.forEach(family -> columns.add(Column.of(family + Layout.OLDER, VERSIONS)));
    return columns;
  }

  @Override
  public Batches open(ScanSplit split, MisfitLog misfits, Configuration conf) {
    return new Rows(split.openCells(conf));
  }

  private final class Rows extends CellBatches {
    private final ByteString[] names =
        families.stream().map(ByteString::utf8).toArray(ByteString[]::new);
    private final int[] olderColumns =
        families.stream()
            .mapToInt(name -> 1 + 2 * names.length + versioned.indexOf(name))
            .toArray();

    Rows(CellCursor cells) {
      super(cells, columns());
    }

    @Override
    void take() throws IOException {
      int row = -1;
      do {
        Cell cell = cells.cell();
        if (choice.takes(cell)) {
          row = row < 0 ? startRow(cell.row()) : row;
          add(cell, row);
        }
      } while (nextInRow());
    }

    private int startRow(ByteView key) {
      int row = addRow();
      batch.vector(0).setBytes(row, key);
      for (int column = 1; column < batch.columnCount(); column++) {
        batch.vector(column).startNested(row);
      }
      return row;
    }

    private void add(Cell cell, int row) {
      int family = 0;
      while (!cell.family().contentEquals(names[family])) {
        family++;
      }
      ColumnVector values = batch.vector(1 + family);
      int last = values.offset(row) + values.length(row) - 1;
      if (values.length(row) > 0 && cell.qualifier().contentEquals(values.keys().getBytes(last))) {
        ColumnVector older = batch.vector(olderColumns[family]);
        int entry = older.addEntry(row);
        ColumnVector version = older.part(0);
        version.startNested(entry);
        version.part(0).setBytes(entry, cell.qualifier());
        version.part(1).setLong(entry, cell.timestamp());
        version.part(2).setBytes(entry, cell.value());
        return;
      }
      int entry = values.addEntry(row);
      values.keys().setBytes(entry, cell.qualifier());
      values.values().setBytes(entry, cell.value());
      ColumnVector timestamps = batch.vector(1 + names.length + family);
      timestamps.addEntry(row);
      timestamps.keys().setBytes(entry, cell.qualifier());
      timestamps.values().setLong(entry, cell.timestamp());
    }
  }
}
