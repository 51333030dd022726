package io.cairn.upkeep;

import static io.cairn.table.TestTable.CONF;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KnownColumns;
import io.cairn.cell.RowRun;
import io.cairn.hfile.ReadCounts;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.TableFile;
import io.cairn.scan.CompactingScanner;
import io.cairn.scan.MergingScanner;
import io.cairn.scan.Pruning;
import io.cairn.scan.ReadRules;
import io.cairn.scan.Retention;
import io.cairn.scan.Retention.KeepDeleted;
import io.cairn.scan.TestCell;
import io.cairn.scan.TimeRange;
import io.cairn.schema.Schema;
import io.cairn.table.Commit;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableVersion;
import io.cairn.table.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A copy that takes rows whole gets the same cells as one that asks for each. */
class WholeRowsTest {
  private static final Schema SCHEMA =
      Schema.parse(
          "k string, a string family m, b string family m, c string family e, f string family e",
          "k");

  @TempDir Path folder;
  private int wholeRows;

  @Test
  void inACompactionAndInAScan() throws IOException {
    for (int seed = 0; seed < Integer.getInteger("seeds", 24); seed++) {
      Random random = new Random(seed * 7919L);
      TestTable table = new TestTable(folder.resolve("table-" + seed));
      TableDescriptor shape =
          new TableDescriptor(SCHEMA, List.of(family("m", random), family("e", random)));
      table.log.commit(Commit.create(shape));
      RandomWrites writes = new RandomWrites(random, true, 200);
      for (int step = 0; step < 4; step++) {
        table.now = 100_000 + 1000L * step;
        writes.next(shape, table.now).commitTo(table);

        long outside = random.nextBoolean() ? Long.MAX_VALUE : table.now - 1000;
        Pruning pruning = new Pruning(table.now, outside, random.nextBoolean());
        CompactingScanner byCells = compacting(table, pruning);
        CompactingScanner byRows = compacting(table, pruning);
        assertThat(copy(byRows)).as("seed %s", seed).isEqualTo(TestCell.drain(byCells));
        assertThat(byRows.newestDroppedMarker()).isEqualTo(byCells.newestDroppedMarker());

        ScanSpec spec = ScanSpec.all().withNow(table.now).withVersions(ScanSpec.ALL_VERSIONS);
        ScanSplit scan = ScanPlan.of(table.source(), spec).whole();
        assertThat(copy(scan.openStoredCells(CONF)))
            .as("seed %s", seed)
            .isEqualTo(TestCell.drain(scan.openStoredCells(CONF)));
      }
    }
    assertThat(wholeRows).isGreaterThan(100);
  }

  private static Family family(String name, Random random) {
    return Family.named(name)
        .withRetention(
            new Retention(
                1 + random.nextInt(2),
                0,
                random.nextInt(4) == 0 ? 2 : Retention.FOREVER,
                random.nextInt(4) == 0 ? KeepDeleted.TRUE : KeepDeleted.FALSE));
  }

  private static CompactingScanner compacting(TestTable table, Pruning pruning) throws IOException {
    TableVersion version = table.log.latest();
    List<MergingScanner.Store> stores = new ArrayList<>();
    for (Family family : Family.inCellOrder(version.descriptor().families())) {
      ReadRules rules = new ReadRules(family.retention(), 1, TimeRange.ALL, pruning.now());
      List<SliceInput> inputs =
          version.slices().overlapping(KeyRange.ALL).stream()
              .filter(slice -> slice.file().family().equals(family.name()))
              .map(
                  it ->
                      new SliceInput(
                          TableFile.of(table.log.layout(), it),
                          it.range(),
                          rules,
                          CONF,
                          new ReadCounts()))
              .toList();
      stores.add(new MergingScanner.Store(rules, inputs));
    }
    return new CompactingScanner(stores, pruning);
  }

  private List<String> copy(CellCursor cursor) throws IOException {
    List<String> cells = new ArrayList<>();
    RowRun.Sink rows =
        new RowRun.Sink() {
          private final Cell cell = new Cell();

          @Override
          public void startRow(ByteView key) {
            cell.row().set(key.copy().view());
            wholeRows++;
          }

          @Override
          public void accept(ByteView family, RowRun run, int row, long timestamp) {
            cell.family().set(family);
            cell.setTimestamp(timestamp);
            for (int column = KnownColumns.MARKER; column < run.columns().count(); column++) {
              if (run.has(run.cell(row, column))) {
                cell.qualifier().set(run.columns().qualifier(column).view());
                run.value(run.cell(row, column), cell.value());
                cells.add(TestCell.format(cell));
              }
            }
          }
        };
    try (cursor) {
      while (cursor.next(rows)) {
        cells.add(TestCell.format(cursor.cell()));
      }
    }
    return cells;
  }
}
