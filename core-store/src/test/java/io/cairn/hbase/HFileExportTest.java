package io.cairn.hbase;

import static io.cairn.hbase.HBaseRoot.CONF;
import static io.cairn.hbase.HBaseRoot.entry;
import static io.cairn.hbase.HBaseRoot.lines;
import static io.cairn.hbase.HBaseRoot.put;
import static io.cairn.hbase.HBaseRoot.region;
import static io.cairn.hbase.HBaseRoot.text;
import static io.cairn.hbase.HBaseRoot.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.CellType;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.error.CairnException;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.BlockEncoding;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileReader;
import io.cairn.hfile.ZstdFraming;
import io.cairn.plan.Source;
import io.cairn.plan.SourceFile;
import io.cairn.scan.Tags;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import io.cairn.table.Commit;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import io.cairn.write.Duplicates;
import io.cairn.write.Nulls;
import io.cairn.write.RegionWriter;
import io.cairn.write.RowEncoder;
import io.cairn.write.SortedRowWriter;
import io.cairn.write.TypedWrite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HFileExportTest {
  @TempDir Path directory;

  /** A table of rows that are given in key order, each as its columns' values. */
  private Source table(String ddl, String key, Object[]... rows) throws IOException {
    Schema schema = Schema.parse(ddl, key);
    TableDescriptor descriptor = TableDescriptor.of(schema);
    List<Integer> columns = IntStream.range(0, schema.size()).boxed().toList();
    TypedWrite write =
        new TypedWrite(schema, columns, text("d"), Duplicates.ERROR, -1, false, Nulls.CLEAR);
    TableLog log = Cairn.table(directory + "/table", CONF);
    log.claimFolder();
    org.apache.hadoop.fs.Path data = FileSystems.qualify(directory + "/table/data", CONF);
    try (RegionWriter out =
        new RegionWriter(
            FileSystems.of(data, CONF),
            data,
            descriptor.families(),
            SplitPoints.NONE,
            Set.of(),
            1)) {
      SortedRowWriter sorted = new SortedRowWriter(write.layout(), 5, out);
      for (Object[] row : rows) {
        ColumnBatch batch = new ColumnBatch(schema.types(), 1);
        columns.forEach(column -> batch.vector(column).setObject(0, row[column]));
        sorted.accept(new RowEncoder(write).encode(batch, 0, 0, 0));
      }
      sorted.flush();
      log.commit(Commit.create(descriptor).add(out.finish()));
    }
    return Cairn.source(directory + "/table", CONF);
  }

  private static Object[] row(Object... values) {
    return values;
  }

  private Source export(HFileExport export) throws IOException {
    export.writeTo(FileSystems.qualify(directory + "/out", CONF), CONF);
    return Cairn.source(directory + "/out", CONF);
  }

  private void assertRefused(HFileExport export, Class<?> type, String message) {
    assertThatThrownBy(() -> export(export)).isInstanceOf(type).hasMessageContaining(message);
    assertThat(directory.toFile().list()).hasSize(1);
  }

  private static LoadTarget cutAt(String... keys) {
    return LoadTarget.of(SplitPoints.of(Arrays.stream(keys).map(HBaseRoot::text).toList()));
  }

  @Test
  void cutsAtTheTargetsRegionsAndLeavesTheTableAlone() throws IOException {
    Source table = table("k string, v string", "k", row("a", "1"), row("m", "2"), row("z", "3"));
    Source out = export(HFileExport.of(table).withTarget(cutAt("m")));
    assertThat(lines(out)).isEqualTo(lines(table)).hasSize(3);
    assertThat(out.files())
        .extracting(file -> file.range().toString())
        .containsExactlyInAnyOrder("[a, a\\x00)", "[m, z\\x00)");
    assertThat(out.files())
        .allMatch(file -> file.locations().get(0).getName().matches("[0-9a-f]{32}"));
  }

  @Test
  void copiesVersionsAndCellTtlsButNothingDeleted() throws IOException {
    HBaseRoot hbase = new HBaseRoot(directory.resolve("hbase")).set("VERSIONS", "3");
    Cell marker = put("b", 9, "");
    marker.setType(CellType.DELETE_COLUMN);
    Cell expiring = put("c", 1, "ttl");
    expiring.tags().set(Tags.putTtl(new ByteBuilder(), 1L << 60).view());
    Region whole = region("", "");
    HBaseRoot.write(
        hbase.path("data", whole, "a1"),
        List.of(put("a", 2, "new"), put("a", 1, "old"), marker, put("b", 1, "gone"), expiring));
    Source out = export(HFileExport.of(hbase.list(whole, entry("a1")).publish().open()));
    StringBuilder stored = new StringBuilder();
    for (SourceFile file : out.files()) {
      try (CellCursor cells = file.open(CONF).intoCursor(KeyRanges.ALL)) {
        while (cells.next()) {
          stored.append(cells.cell().value()).append(cells.cell().tags().isEmpty() ? " " : "+");
        }
      }
    }
    assertThat(stored).hasToString("new old ttl+");
  }

  @Test
  void takesRegionsAndSettingsFromASnapshot() throws IOException {
    HBaseRoot hbase = new HBaseRoot(directory.resolve("hbase"));
    hbase.set("DATA_BLOCK_ENCODING", "PREFIX").set("COMPRESSION", "ZSTD");
    LoadTarget like =
        LoadTarget.like(hbase.list(region("", "m")).list(region("m", "")).publish().open());
    HFileExport export =
        HFileExport.of(table("k string, v string", "k", row("a", "1"), row("z", "2")));
    assertThatThrownBy(() -> export(export.withTarget(like)))
        .hasMessageContaining("unknown family 'd'");
    HFileExport mapped = export.withMapping(Mappings.parse("k STRING :key, v STRING f:v"));
    assertThatThrownBy(() -> export(mapped.withTarget(like)))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("zstd-framing");
    Source out = export(mapped.withTarget(like.withZstdFraming(ZstdFraming.HADOOP)));
    assertThat(values(out)).containsExactly("a=1", "z=2");
    assertThat(out.files()).hasSize(2);
    try (HFileReader file = out.files().get(0).open(CONF)) {
      assertThat(file.encoding()).isEqualTo(BlockEncoding.PREFIX);
      assertThat(file.compression()).isEqualTo(Compression.ZSTD);
    }
  }

  @Test
  void aMappingGivesItsOwnBytesInItsOwnOrder() throws IOException {
    Source table = table("k bigint, n int, s string", "k", row(-5L, 7, null), row(3L, 8, "x"));
    Schema mapping = Mappings.parse("s STRING b:s, k BIGINT :key, n INT a:n#s");
    assertThat(lines(export(HFileExport.of(table).withMapping(mapping))))
        .map(line -> line.replaceAll("\t[0-9]+\tPut", ""))
        .containsExactly(
            "\\x00".repeat(7) + "\\x03\ta:n\t8",
            "\\x00".repeat(7) + "\\x03\tb:s\tx",
            "\\xFF".repeat(7) + "\\xFB\ta:n\t7");
  }

  @Test
  void anyKeyButOneStringNeedsAChoice() throws IOException {
    Source table = table("k bigint, v string", "k", row(1L, "v"));
    assertRefused(HFileExport.of(table), UsageException.class, "give a mapping");
    assertRefused(
        HFileExport.of(table).withMapping(Mappings.parse("k INT :key, v STRING d:v")),
        UsageException.class,
        "column 'k' is int in the mapping, but bigint");
    assertThat(lines(export(HFileExport.of(table).withCairnKeys(true)))).isEqualTo(lines(table));
  }

  @Test
  void aRowWithNoCellIsAnError() throws IOException {
    HFileExport export =
        HFileExport.of(table("k string, v string", "k", row("a", "1"), row("b", null)));
    assertRefused(export, CairnException.class, "row 'b'");
    assertRefused(
        export.withMapping(Mappings.parse("k STRING :key, v STRING d:v")),
        CairnException.class,
        "row 'b'");
  }

  @Test
  void rowsThatCollideUnderAMappingAreAnErrorEvenIfEqual() throws IOException {
    Source table = table("k string, n int, v string", "k, n", row("a", 1, "v"), row("a", 2, "v"));
    assertRefused(
        HFileExport.of(table).withMapping(Mappings.parse("k STRING :key, v STRING d:v")),
        CairnException.class,
        "have the key 'a' under the mapping");
  }

  @Test
  void noRegionGetsMoreFilesThanTheLoaderTakes() {
    List<ByteString> candidates = IntStream.range(1000, 9000).mapToObj(i -> text("" + i)).toList();
    SplitPoints regions = SplitPoints.of(List.of(text("5")));
    SplitPoints shares =
        CellCopy.shares(
            new LoadFiles(List.of(), regions, new org.apache.hadoop.fs.Path("/")), candidates, 200);
    assertThat(shares.keys()).contains(text("5"));
    assertThat(shares.indexOf(text("5").view())).isEqualTo(LoadTarget.MOST_FILES);
    assertThat(shares.rangeCount()).isEqualTo(2 * LoadTarget.MOST_FILES);
  }
}
