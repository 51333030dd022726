package io.cairn.verify;

import static io.cairn.verify.SampleTable.CONF;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Get;
import io.cairn.api.Row;
import io.cairn.api.Rows;
import io.cairn.api.Scan;
import io.cairn.cell.CellCursor;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.Condition;
import io.cairn.schema.ValueText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The paths by which stored bytes become an answer. All but the first need a {@link SampleTable}.
 */
enum Reading {
  CELLS,
  COLUMNS,
  BY_INDEX,
  EMBEDDED;

  List<String> answer(String path) throws IOException {
    return switch (this) {
      case CELLS -> cells(Cairn.source(path, CONF));
      case COLUMNS -> rows(Cairn.source(path, CONF), false);
      case BY_INDEX -> rows(Cairn.source(path, CONF), true);
      case EMBEDDED -> embedded(path);
    };
  }

  private static List<String> cells(Source source) throws IOException {
    List<String> lines = new ArrayList<>();
    ScanSpec all = ScanSpec.all().withVersions(ScanSpec.ALL_VERSIONS);
    for (ScanSplit split : ScanPlan.of(source, all).regionSplits()) {
      try (CellCursor cells = split.openCells(CONF)) {
        while (cells.next()) {
          lines.add(cells.cell().toString());
        }
      }
    }
    return lines;
  }

  private static List<String> rows(Source source, boolean byIndex) throws IOException {
    List<String> lines = new ArrayList<>();
    Condition filter = byIndex ? new Condition.In(1, List.of(3)) : Condition.Constant.TRUE;
    ScanPlan plan = ScanPlan.of(source, ScanSpec.all(), Projection.of(source.schema()), filter);
    for (ScanSplit split : plan.regionSplits()) {
      try (BatchReader rows = split.openBatches(CONF)) {
        while (rows.next()) {
          ColumnBatch batch = rows.batch();
          for (int row = 0; row < batch.size(); row++) {
            for (int column = 0; column < batch.columnCount(); column++) {
              lines.add(ValueText.format(batch.vector(column), row));
            }
          }
        }
      }
    }
    return lines;
  }

  private static List<String> embedded(String path) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Table table = Cairn.openReadOnly(path, CONF, SampleTable.options())) {
      for (int row = 0; row < SampleTable.ROWS; row += 4) {
        lines.add(table.get(new Get(SampleTable.key(row))).toString());
      }
      try (Rows<Row> rows = table.scan(new Scan().reversed())) {
        rows.forEach(row -> lines.add(row.toString()));
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    return lines;
  }
}
