package io.cairn.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.api.Put;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Bytes;
import io.cairn.cell.SplitPoints;
import io.cairn.error.CairnException;
import io.cairn.error.UsageException;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import io.cairn.table.TableDescriptor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;

class ParquetExportTest extends ExportTest {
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
        .hasSizeGreaterThan(1)
        .allMatch(name -> name.matches("part-\\d{5}\\.parquet"));
    assertThat(DuckDb.column("SELECT id::INT - 100000 " + ALL, out))
        .isEqualTo(IntStream.range(0, rows).boxed().toList());
  }

  @Test
  void filesEndAtTheirSizeButNeverWithinARow() throws IOException, SQLException {
    Random random = new Random(1);
    Stream<Put> puts =
        IntStream.range(0, 90_000)
            .mapToObj(i -> new Put("r" + (1000 + i / 700), "q" + i, 1, "" + random.nextLong()));

    export(table(null, SplitPoints.NONE, puts), "file-size=400KB", "compression=none");

    assertThat(names(out).stream().map(name -> out.resolve(name).toFile().length()))
        .hasSizeBetween(6, 12)
        .allMatch(length -> length < 600 << 10);
    assertThat(DuckDb.query("SELECT count(*), count(DISTINCT (row, filename)) " + ALL, out))
        .containsExactly(List.of(90_000L, 129L));
  }

  @Test
  void everyChunkHasBoundsAndPageIndexesAndTheKeyABloomFilter() throws IOException {
    Stream<Put> puts = IntStream.range(0, 9000).mapToObj(i -> new Put("k" + i, "s", 1, "v" + i));
    export(table(Schema.parse("id string, s string", "id"), SplitPoints.NONE, puts));

    byte[] file = Files.readAllBytes(out.resolve("part-00000.parquet"));
    int footer = file.length - 8 - Integer.reverseBytes(Bytes.getInt(file, file.length - 8));
    List<ColumnChunk> chunks = Util.readFileMetaData(at(file, footer)).row_groups.get(0).columns;
    for (ColumnChunk chunk : chunks) {
      assertThat(chunk.meta_data.statistics.getMin_value()).endsWith('0');
      assertThat(Util.readOffsetIndex(at(file, chunk.offset_index_offset)).page_locations)
          .hasSize(3);
      assertThat(Util.readColumnIndex(at(file, chunk.column_index_offset)).boundary_order)
          .isEqualTo(BoundaryOrder.ASCENDING);
    }
    assertThat(chunks)
        .map(chunk -> chunk.meta_data.isSetBloom_filter_offset())
        .containsExactly(true, false);
  }

  private static InputStream at(byte[] file, long offset) {
    return new ByteArrayInputStream(file, (int) offset, file.length);
  }

  @Test
  void aRowOfAMillionCellsNeedsLessMemoryThanItHas() throws Exception {
    Random random = new Random(1);
    byte[] value = new byte[64];
    Stream<Put> cells =
        IntStream.range(1_000_000, 2_000_000)
            .peek(i -> random.nextBytes(value))
            .mapToObj(i -> new Put("r", "d:" + i, 1, ByteString.wrap(value)));
    commitSorted(new TableDescriptor(null, FAMILIES), SplitPoints.NONE, cells.iterator());

    Process export =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx56m",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeap.class.getName(),
                folder.resolve("table").toString(),
                out.toString())
            .redirectErrorStream(true)
            .start();

    String printed = new String(export.getInputStream().readAllBytes(), UTF_8);
    assertThat(export.waitFor()).as(printed).isZero();
    assertThat(DuckDb.query("SELECT count(*), sum(octet_length(value))::BIGINT " + ALL, out))
        .containsExactly(List.of(1_000_000L, 64_000_000L));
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
    assertThatThrownBy(() -> write(export.withReplace(true), out))
        .hasMessageContaining("precious is not Cairn's");
    assertThat(names(out)).containsExactly("precious");

    Files.move(out.resolve("precious"), out.resolve("part-00007.parquet"));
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

  /** Exports the cells of a table, in a process of its own. */
  static final class SmallHeap {
    public static void main(String[] paths) throws IOException {
      write(ParquetExport.of(Cairn.source(paths[0], CONF)), Path.of(paths[1]));
    }
  }
}
