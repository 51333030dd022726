package io.cairn.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.SplitPoints;
import io.cairn.error.CairnException;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.scan.Retention;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import io.cairn.table.Commit;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import io.cairn.write.RegionWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetExportTest {
  private static final Configuration CONF = new Configuration();
  private static final Family FAMILY =
      new Family(
          "d",
          HFileOptions.DEFAULT.withCompression(Compression.NONE),
          Retention.DEFAULT.withVersions(3));
  private static final String ALL = "FROM read_parquet(%s || '/*')";

  private record Put(String row, String qualifier, long timestamp, ByteString value) {
    Put(String row, String qualifier, long timestamp, String value) {
      this(row, qualifier, timestamp, BinaryText.parse(value));
    }
  }

  @TempDir Path folder;
  private Path out;

  @BeforeEach
  void chooseOutput() {
    out = folder.resolve("out put");
  }

  @Test
  void aLargeTableBecomesSortedFilesNamedInKeyOrder() throws IOException, SQLException {
    int rows = 60_000;
    Source table =
        table(
            Schema.parse("id string, note string", "id"),
            SplitPoints.of(List.of(ByteString.utf8("100100"), ByteString.utf8("100200"))),
            IntStream.range(0, rows)
                .mapToObj(i -> new Put("" + (100_000 + i), "note", 1, i + "x".repeat(200))));

    ParquetExport.Summary summary = write(ParquetExport.of(table), out);

    assertThat(summary.rows()).isEqualTo(rows);
    assertThat(names(out))
        .hasSize(summary.files())
        .hasSize(Math.min(3, Runtime.getRuntime().availableProcessors()))
        .allMatch(name -> name.matches("part-\\d{5}\\.parquet"));
    assertThat(DuckDb.column("SELECT id::INT - 100000 " + ALL, out))
        .isEqualTo(IntStream.range(0, rows).boxed().toList());
  }

  @Test
  void withNoSchemaEveryVersionOfEveryCellIsARow() throws IOException, SQLException {
    write(
        ParquetExport.of(cells(new Put("\\xFF", "a", 2, "new"), new Put("\\xFF", "a", 1, "\\x00"))),
        out);

    assertThat(DuckDb.query(ALL, out))
        .containsExactly(
            List.of(bytes("\\xFF"), "d", bytes("a"), 2L, bytes("new")),
            List.of(bytes("\\xFF"), "d", bytes("a"), 1L, bytes("\\x00")));
  }

  @Test
  void aRowOfManyQualifiersIsExportedAsCellsOrAsAMap() throws IOException, SQLException {
    Stream<Put> wide =
        IntStream.range(0, 100_000).mapToObj(i -> new Put("r1", "q" + (100_000 + i), 1, "v"));
    Source table =
        table(null, SplitPoints.NONE, Stream.concat(wide, Stream.of(new Put("r2", "z", 1, "w"))));
    Path maps = folder.resolve("maps");

    write(ParquetExport.of(table), out);
    write(mapped(table, "id STRING :key, m MAP<STRING,STRING> d:"), maps);

    assertThat(DuckDb.column("SELECT count(DISTINCT qualifier) " + ALL, out))
        .containsExactly(100_001L);
    assertThat(DuckDb.query("SELECT id, cardinality(m)::INT, m['z'] " + ALL, maps))
        .containsExactly(Arrays.asList("r1", 100_000, null), List.of("r2", 1, "w"));
  }

  @Test
  void aMappingGivesTypesToCells() throws IOException, SQLException {
    Source table =
        cells(new Put("é", "n", 1, new ByteBuilder().putInt(-7).copy()), new Put("é", "t", 1, "8"));

    write(mapped(table, "id STRING :key, n INT d:n, rest MAP<STRING,STRING> d:"), out);

    assertThat(DuckDb.query(ALL, out)).containsExactly(List.of("é", -7, Map.of("t", "8")));
  }

  @Test
  void anEmptyTableKeepsItsColumns() throws IOException, SQLException {
    Source table = table(Schema.parse("id int, day date", "id"), SplitPoints.NONE, Stream.of());

    assertThat(write(ParquetExport.of(table), out).rows()).isZero();

    assertThat(DuckDb.query(ALL, out)).isEmpty();
    assertThat(DuckDb.column("SELECT column_name FROM (DESCRIBE " + ALL + ")", out))
        .containsExactly("id", "day");
  }

  @Test
  void aFailedExportLeavesNothing() throws IOException {
    Source table = cells(new Put("a", "s", 1, "fine"), new Put("b", "s", 1, "cut \\xC3"));

    assertThatThrownBy(() -> write(mapped(table, "id STRING :key, s STRING d:s"), out))
        .isInstanceOf(CairnException.class)
        .hasMessageContaining("column 's' of row b is not UTF-8");
    assertThat(names(folder)).containsExactly("table");
  }

  @Test
  void aFolderIsReplacedOnlyWhenAsked() throws IOException {
    ParquetExport export = ParquetExport.of(cells(new Put("a", "q", 1, "v")));
    Files.writeString(Files.createDirectory(out).resolve("precious"), "data");

    assertThatThrownBy(() -> write(export, out)).hasMessageContaining("already exists");
    assertThat(names(out)).containsExactly("precious");

    write(export.withReplace(true), out);
    assertThat(names(out)).containsExactly("part-00000.parquet");
  }

  @Test
  void theSourceIsNeitherWrittenIntoNorReplaced() throws IOException {
    ParquetExport export = ParquetExport.of(cells(new Put("a", "q", 1, "v"))).withReplace(true);
    Path table = folder.resolve("table");
    Path link = Files.createSymbolicLink(folder.resolve("link"), table);

    for (Path target : List.of(table, table.resolve("x/y"), link.resolve("x"), folder)) {
      assertThatThrownBy(() -> write(export, target))
          .isInstanceOf(UsageException.class)
          .hasMessageContaining("holds what is being read");
    }
    assertThat(names(table)).containsExactly("_cairn", "data");
    assertThat(write(export, folder.resolve("table2")).rows()).isOne();
  }

  private static ParquetExport mapped(Source source, String mapping) {
    return ParquetExport.of(source)
        .withScan(ScanSpec.all(), Projection.of(Mappings.parse(mapping)));
  }

  private static ParquetExport.Summary write(ParquetExport export, Path to) throws IOException {
    return export.writeTo(FileSystems.qualify(to.toString(), CONF), CONF);
  }

  private Source cells(Put... puts) throws IOException {
    return table(null, SplitPoints.NONE, Stream.of(puts));
  }

  /** A table of cells that are given in key order. */
  private Source table(Schema schema, SplitPoints regions, Stream<Put> puts) throws IOException {
    String path = folder.resolve("table").toString();
    TableLog log = Cairn.table(path, CONF);
    log.claimFolder();
    org.apache.hadoop.fs.Path data = new org.apache.hadoop.fs.Path(log.layout().root(), "data");
    List<Family> families = List.of(FAMILY);
    try (RegionWriter writer =
        new RegionWriter(
            FileSystems.of(data, CONF), data, families, regions, Set.of(), Long.MAX_VALUE)) {
      Cell cell = new Cell();
      cell.family().set(FAMILY.bytes().view());
      for (Put put : puts.toList()) {
        if (!cell.row().contentEquals(bytes(put.row))) {
          writer.startRow(cell.row().set(bytes(put.row).view()));
        }
        cell.qualifier().set(bytes(put.qualifier).view());
        cell.setTimestamp(put.timestamp);
        cell.value().set(put.value.view());
        writer.append(0, cell);
      }
      log.commit(
          Commit.create(new TableDescriptor(schema, families))
              .regions(regions)
              .add(writer.finish()));
    }
    return Cairn.source(path, CONF);
  }

  private static ByteString bytes(String text) {
    return BinaryText.parse(text);
  }

  private static List<String> names(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
    }
  }
}
