package io.cairn.plan;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellType;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.ReadCounts;
import io.cairn.scan.Retention;
import io.cairn.scan.TimeRange;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Condition;
import io.cairn.schema.KeySelection;
import io.cairn.schema.RandomConditions;
import io.cairn.schema.RandomRows;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueCodec;
import io.cairn.table.Commit;
import io.cairn.table.Family;
import io.cairn.table.Indexes;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableVersion;
import io.cairn.table.TestTable;
import io.cairn.write.RegionWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static io.cairn.table.TestTable.CONF;

import io.cairn.schema.Condition.Comparison;
import io.cairn.schema.Condition.In;
import io.cairn.schema.Condition.Operator;
import java.nio.file.Files;

class IndexSearchTest {
  private static final int ROWS = 4000;
  private static final HFileOptions SMALL_BLOCKS = HFileOptions.DEFAULT.withBlockSize(1024);

  @TempDir java.nio.file.Path folder;
  private final TreeSet<Cell> cells = new TreeSet<>(Cell::compareKey);
  private TestTable table;
  private TableDescriptor descriptor;
  private Schema schema;
  private ReadCounts counts;

  private void define(String name, String ddl, String indexes) throws IOException {
    table = new TestTable(folder.resolve(name));
    schema = Schema.parse(ddl, "id");
    Family family = new Family("d", SMALL_BLOCKS, Retention.DEFAULT.withVersions(3));
    descriptor = Indexes.set(TableDescriptor.of(schema, family), indexes);
  }

  private Cell add(int id, String name, long timestamp, @Nullable Object value) {
    Column column = schema.column(schema.indexOf(name));
    Cell cell = new Cell();
    cell.row().set(schema.key().parse(schema.columns(), List.of("" + id)).view());
    cell.family().set(column.address().family().view());
    cell.qualifier().set(column.address().qualifier().view());
    cell.setTimestamp(timestamp);
    if (value == null) {
      cell.setType(CellType.DELETE_COLUMN);
    } else {
      ColumnVector vector = new ColumnVector(column.type(), 1);
      vector.setObject(0, value);
      ByteBuilder bytes = new ByteBuilder();
      ValueCodec.of(column).encode(vector, 0, bytes);
      cell.value().set(bytes.view());
    }
    cells.add(cell);
    return cell;
  }

  private TableVersion commit(boolean withSidecars, String... replaced) throws IOException {
    table.log.claimFolder();
    org.apache.hadoop.fs.Path data = table.log.layout().data();
    List<Family> families = (withSidecars ? descriptor : Indexes.set(descriptor, "")).families();
    try (RegionWriter out =
        new RegionWriter(
            FileSystems.of(data, CONF),
            data,
            families,
            SplitPoints.NONE,
            Set.of(),
            Long.MAX_VALUE)) {
      for (Cell cell : cells) {
        out.startRow(cell.row());
        out.append(out.familyIndex(cell.family()), cell);
      }
      cells.clear();
      List<ByteString> qualifiers = Stream.of(replaced).map(ByteString::utf8).toList();
      return table.log.commit(
          Commit.append(descriptor)
              .add(out.finish().stream().map(file -> file.replacing(qualifiers)).toList()));
    }
  }

  private List<String> find(Condition filter) throws IOException {
    return find(ScanSpec.all(), filter);
  }

  /** The ids of the rows that pass, which are those that a scan with no index finds. */
  private List<String> find(ScanSpec spec, Condition filter) throws IOException {
    Source source = table.source();
    ScanPlan plan = ScanPlan.of(source, spec, Projection.of(schema), filter);
    counts = new ReadCounts();
    try (BatchReader reader = plan.whole().openBatches(CONF, counts)) {
      while (reader.next()) {}
    }
    List<String> found = Batches.rows(plan.splitsOfSize(CONF, plan.bytes() / 2));
    Source plain =
        new Source(
            source.description(),
            source.root(),
            Indexes.set(descriptor, "").families(),
            source.regions(),
            source.files(),
            source.mobOpener(),
            source.version());
    assertThat(found)
        .as("%s on %s", filter, schema)
        .isEqualTo(
            Batches.rows(List.of(ScanPlan.of(plain, spec, Projection.of(schema), filter).whole())));
    return found.stream().map(row -> row.split(" ")[0]).toList();
  }

  private void loadNumbers() throws IOException {
    define("t", "id int, v int, w int", "v, w");
    for (int id = 0; id < ROWS; id++) {
      add(id, "v", 1, id % 1000);
      add(id, "w", 1, id % 2 == 0 ? -1 : id);
    }
    commit(true);
  }

  private static Condition is(int column, Object... values) {
    return new In(column, List.of(values));
  }

  @Test
  void aValueOrARangeReadsLittleMoreThanItsRows() throws IOException {
    loadNumbers();
    assertThat(find(is(1, 7))).containsExactly("7", "1007", "2007", "3007");
    assertThat(counts.candidates()).isEqualTo(4);
    assertThat(counts.blocks()).isLessThan(10);
    assertThat(find(new Comparison(1, Operator.GREATER, 997))).hasSize(8);
    assertThat(counts.candidates()).isEqualTo(8);
    assertThat(find(is(1, 5000))).isEmpty();
    assertThat(counts.blocks()).isLessThan(3);
  }

  @Test
  void andTakesTheBetterIndexAndOrTakesBoth() throws IOException {
    loadNumbers();
    assertThat(find(new Condition.And(List.of(is(1, 7, 9), is(2, 1007))))).containsExactly("1007");
    assertThat(counts.candidates()).isEqualTo(1);
    assertThat(find(new Condition.Or(List.of(is(1, 8), is(2, 9))))).hasSize(5);
    assertThat(counts.candidates()).isEqualTo(5);
  }

  @Test
  void aCommonValueOrAShortKeyRangeIsScanned() throws IOException {
    loadNumbers();
    assertThat(find(is(2, -1))).hasSize(ROWS / 2);
    assertThat(counts.candidates()).isZero();
    KeyRanges few = KeySelection.of(schema, new Comparison(0, Operator.LESS, 50)).ranges();
    assertThat(find(ScanSpec.all().withKeys(few), is(1, 7))).containsExactly("7");
    assertThat(counts.candidates()).isZero();
  }

  @Test
  void staleEntriesGiveNoRowAndFilesWithoutASidecarAreScanned() throws IOException {
    loadNumbers();
    add(7, "v", 2, 8);
    add(1007, "v", 2, null);
    commit(true);
    add(2007, "w", 3, 0);
    add(5, "v", 3, 7);
    commit(false, "v");
    assertThat(find(is(1, 7))).containsExactly("5", "3007");
    assertThat(counts.candidates()).isEqualTo(5);
    assertThat(
            ScanPlan.of(table.source(), ScanSpec.all(), Projection.of(schema), is(1, 7)).indexes())
        .containsExactly("v (2 of 3 files)");
  }

  @Test
  void longValuesAreToldApartByTheTable() throws IOException {
    define("t", "id int, v string, w int", "v");
    List<String> values = new ArrayList<>();
    for (int length : List.of(62, 63, 64, 125, 126, 127, 128, 40_000)) {
      Stream.of("x", "\0").forEach(it -> values.add(it.repeat(length) + "a"));
      Stream.of("x", "\0").forEach(it -> values.add(it.repeat(length)));
    }
    for (int id = 0; id < ROWS; id++) {
      add(id, id < values.size() ? "v" : "w", 1, id < values.size() ? values.get(id) : id);
    }
    commit(true);
    for (String value : values) {
      assertThat(find(is(1, value))).hasSize(1);
      assertThat(counts.candidates()).isPositive();
      find(new Condition.StartsWith(1, ByteString.utf8(value)));
      for (Operator operator : Operator.values()) {
        find(new Comparison(1, operator, value));
      }
    }
  }

  @Test
  void aBadCellFailsTheQueryAsInAScan() throws IOException {
    loadNumbers();
    add(3, "v", 2, 0).value().set(ByteString.utf8("x").view());
    commit(true);
    assertThatThrownBy(() -> find(is(1, 7))).hasMessageContaining("row '3', column 'v'");
  }

  @Test
  void aDamagedSidecarIsAnErrorThatNamesIt() throws IOException {
    loadNumbers();
    String name = table.log.latest().slices().get(0).file().sidecars().get(0).name();
    java.nio.file.Path file = folder.resolve("t/data/d/" + name);
    byte[] bytes = Files.readAllBytes(file);
    bytes[50] ^= 1;
    Files.write(file, bytes);
    assertThatThrownBy(() -> find(is(1, 7))).hasMessageContainingAll(name, "checksum");
    Files.write(file, Arrays.copyOf(bytes, 100));
    assertThatThrownBy(() -> find(is(1, 7))).hasMessageContainingAll(name, "it has 100 bytes");
  }

  @Test
  void randomFiltersOnRandomHistoriesGiveWhatAScanGives() throws IOException {
    int narrowed = 0;
    int seeds = Integer.getInteger("seeds", RandomRows.TYPES.size());
    for (int seed = 0; seed < seeds; seed++) {
      RandomRows random = new RandomRows(seed);
      writeHistory(seed, random);
      for (int query = 0; query < 15; query++) {
        TimeRange times = random.below(4) == 0 ? TimeRange.halfOpen(0, 3) : TimeRange.ALL;
        find(ScanSpec.all().withTimes(times), RandomConditions.of(schema, random, random.below(3)));
        narrowed += counts.candidates() > 0 ? 1 : 0;
      }
    }
    assertThat(narrowed).isGreaterThan(3 * seeds);
  }

  /** Few rows have a value in an indexed column, so that most filters find few. */
  private void writeHistory(int seed, RandomRows random) throws IOException {
    ColumnType type = RandomRows.TYPES.get(seed % RandomRows.TYPES.size());
    String ddl =
        "a %s, b %s family e, id int, c int".formatted(type, random.oneOf(RandomRows.TYPES));
    define("t" + seed, ddl, random.below(4) == 0 ? "a" : "a, b");
    for (int id = 0; id < ROWS; id++) {
      add(id, "c", 0, id);
    }
    for (int write = 0; write < 4; write++) {
      for (int i = 0; i < 40; i++) {
        Column column = schema.column(random.below(2));
        Object value = random.below(6) == 0 ? null : random.value(column.type());
        add(random.below(40) * 100, column.name(), 1 + random.below(4), value);
      }
      commit(write == 0 || random.below(2) == 0, random.oneOf(List.of("", "a", "b")));
    }
  }
}
