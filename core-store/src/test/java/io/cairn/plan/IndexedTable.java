package io.cairn.plan;

import static io.cairn.table.TestTable.CONF;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellType;
import io.cairn.cell.SplitPoints;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.ReadCounts;
import io.cairn.scan.Retention;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Condition;
import io.cairn.schema.Condition.In;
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
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A typed table with the key {@code id}, written cell by cell through the region writer. */
public final class IndexedTable {
  public static final int ROWS = 4000;
  private static final HFileOptions SMALL_BLOCKS = HFileOptions.DEFAULT.withBlockSize(1024);

  private final TreeSet<Cell> cells = new TreeSet<>(Cell::compareKey);
  public final TestTable files;
  private final TableDescriptor descriptor;
  final Schema schema;
  public ReadCounts counts;

  public IndexedTable(Path folder, String ddl, String indexes) throws IOException {
    files = new TestTable(folder);
    schema = Schema.parse(ddl, "id");
    Family family = new Family("d", SMALL_BLOCKS, Retention.DEFAULT.withVersions(3));
    descriptor = Indexes.set(TableDescriptor.of(schema, family), indexes);
  }

  public Cell add(int id, String name, long timestamp, @Nullable Object value) {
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

  public TableVersion commit(boolean withSidecars, String... replaced) throws IOException {
    files.log.claimFolder();
    org.apache.hadoop.fs.Path data = files.log.layout().data();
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
      return files.log.commit(
          Commit.append(descriptor)
              .add(out.finish().stream().map(file -> file.replacing(qualifiers)).toList()));
    }
  }

  public List<String> find(Condition filter) throws IOException {
    return find(ScanSpec.all(), filter);
  }

  /** The ids of the rows that pass, which are those that a scan with no index finds. */
  public List<String> find(ScanSpec spec, Condition filter) throws IOException {
    Source source = files.source();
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

  /** Four rows have each value of v, and half of them have -1 in w. */
  public static IndexedTable ofNumbers(Path folder, String indexes) throws IOException {
    IndexedTable numbers = new IndexedTable(folder, "id int, v int, w int", indexes);
    for (int id = 0; id < ROWS; id++) {
      numbers.add(id, "v", 1, id % 1000);
      numbers.add(id, "w", 1, id % 2 == 0 ? -1 : id);
    }
    numbers.commit(true);
    return numbers;
  }

  public static Condition is(int column, Object... values) {
    return new In(column, List.of(values));
  }
}
