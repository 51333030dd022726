package io.cairn.store;

import static io.cairn.store.Tables.CONF;
import static io.cairn.store.Tables.count;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.TypedTable;
import io.cairn.api.Get;
import io.cairn.api.Observer;
import io.cairn.api.Row;
import io.cairn.api.Scan;
import io.cairn.api.TypedScan;
import io.cairn.api.Where;
import io.cairn.cell.SplitPoints;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.schema.Schema;
import io.cairn.table.Indexes;
import io.cairn.table.TableDescriptor;
import io.cairn.upkeep.Indexing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexedScanTest {
  private static final int ROWS = 6000;
  private static final int VALUES = 1500;

  @TempDir Path folder;
  private String path;
  private final Map<Integer, Integer> model = new TreeMap<>();

  @BeforeEach
  void createWithTwoRegions() throws IOException {
    path = folder.resolve("t").toString();
    Schema schema = Schema.parse("id int, v int, note string", "id");
    SplitPoints regions =
        SplitPoints.of(List.of(schema.key().parse(schema.columns(), List.of("3000"))));
    Cairn.create(path, CONF, Indexes.set(TableDescriptor.of(schema), "v"), regions);
    try (Table table = Tables.open(path)) {
      IntStream.range(0, ROWS).forEach(id -> model.put(id, id % VALUES));
      table
          .typed()
          .put(
              model.keySet().stream()
                  .map(id -> Map.of("id", id, "v", id % VALUES, "note", "n"))
                  .toList());
      table.flush();
    }
  }

  private static List<Object> ids(Table table, TypedScan scan) throws IOException {
    return table.typed().scan(scan).stream().map(row -> row.values().get(0)).toList();
  }

  @Test
  void aScanSearchesOnlyTheRegionsThatItReaches() throws IOException {
    try (Table table = Tables.open(path)) {
      TypedScan sevens = TypedScan.where(Where.equal("v", 7));
      assertThat(ids(table, sevens)).containsExactly(7, 1507, 3007, 4507);
      assertThat(count(table, Counter.INDEX_ROWS)).isEqualTo(4);
      assertThat(ids(table, sevens.reversed().limit(1))).containsExactly(4507);
      assertThat(count(table, Counter.INDEX_ROWS)).isEqualTo(6);
      assertThat(table.typed().count(Where.less("v", 3))).isEqualTo(12);
      assertThat(count(table, Counter.INDEX_ROWS)).isEqualTo(18);
    }
  }

  @Test
  void noRowIsMissedAmongWritesFlushesAndCompactions() throws IOException {
    Random random = new Random(1);
    try (Table table = Tables.open(path)) {
      for (int step = 0; step < 60; step++) {
        for (int i = 0; i < 3; i++) {
          change(table.typed(), random.nextInt(5) * VALUES + random.nextInt(4), random);
        }
        switch (random.nextInt(12)) {
          case 0, 1 -> table.flush();
          case 2 -> table.majorCompact();
          default -> {}
        }
        int value = random.nextInt(4);
        List<Object> expected =
            model.keySet().stream()
                .filter(id -> model.get(id) == value)
                .collect(Collectors.toList());
        Where where = Where.equal("v", value);
        assertThat(ids(table, TypedScan.where(where))).as("step %d", step).isEqualTo(expected);
        assertThat(idsInFilesAndLog(where)).as("step %d", step).isEqualTo(expected);
      }
      assertThat(count(table, Counter.INDEX_ROWS)).isGreaterThan(200);
    }
  }

  private void change(TypedTable table, int id, Random random) throws IOException {
    int value = random.nextInt(6);
    model.remove(id);
    if (value == 4) {
      table.delete(id);
    } else if (value == 5) {
      Map<String, @Nullable Object> cleared = new HashMap<>(Map.of("id", id));
      cleared.put("v", null);
      table.put(cleared);
    } else {
      table.put(Map.of("id", id, "v", value));
      model.put(id, value);
    }
  }

  /** As Spark reads the table. */
  private List<Object> idsInFilesAndLog(Where where) throws IOException {
    Source source = Cairn.source(path, CONF);
    Schema schema = source.schema();
    ScanPlan plan = ScanPlan.of(source, ScanSpec.all(), Projection.of(schema), where.bind(schema));
    List<Object> ids = new ArrayList<>();
    try (BatchReader rows = plan.whole().openBatches(CONF)) {
      while (rows.next()) {
        IntStream.range(0, rows.batch().size())
            .forEach(i -> ids.add(rows.batch().vector(0).getObject(i)));
      }
    }
    return ids;
  }

  @Test
  void anOpenWriterTakesUpANewIndexAndKeepsItsUnflushedRows() throws IOException {
    try (Table table = Tables.open(path)) {
      table.typed().put(Map.of("id", 1, "note", "rare"));
      Indexing.of(Cairn.table(path, CONF), CONF).add(List.of("note"));
      table.refresh();
      TypedScan rare = TypedScan.where(Where.equal("note", "rare"));
      assertThat(ids(table, rare)).containsExactly(1);
      table.flush();
      assertThat(ids(table, rare)).containsExactly(1);
      assertThat(count(table, Counter.INDEX_ROWS)).isEqualTo(2);
    }
    assertThat(Indexing.statusOf(Cairn.table(path, CONF).latest()))
        .hasSize(2)
        .allMatch(index -> index.indexedFiles() == index.files());
  }

  @Test
  void aConditionSeesWhatAnObserverShows() throws IOException {
    List<Row> shown = new ArrayList<>();
    Observer showsSeven =
        new Observer() {
          @Override
          public Row afterScan(Scan scan, Row row) {
            return shown.get(0);
          }
        };
    try (Table table = Tables.open(path, Tables.quick().withObserver(showsSeven))) {
      shown.add(table.get(new Get(table.typed().key(7))));
      assertThat(table.typed().count(Where.equal("v", 7))).isEqualTo(ROWS);
    }
  }
}
