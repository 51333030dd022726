package io.cairn.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRanges;
import io.cairn.hfile.Compression;
import io.cairn.plan.Source;
import io.cairn.plan.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes with {@code format=hfiles}. */
class HFilesWriteTest {
  private Lake lake;
  private String t;

  @BeforeEach
  void open(@TempDir Path folder) {
    lake = new Lake(folder);
    t = lake.path("t");
  }

  @Test
  void hfilesHoldExactlyTheMappingsBytes() throws IOException {
    String mapping = "id BIGINT :key, n INT a:n, s STRING b:s, secs INT b:secs#s";
    String rows = "SELECT * FROM VALUES ('x', -5, NULL, 12), (NULL, 3, 1, NULL) t(s, id, n, secs)";
    DataFrameWriter<Row> writer =
        lake.writer(rows, "format", "hfiles", "hbase.columns.mapping", mapping, "hbase.table", "t");
    writer.save(t);
    assertThatThrownBy(() -> writer.mode("append").save(t)).hasMessageContaining("already exists");
    writer.mode("overwrite").save(t);
    assertThat(lake.cells("t", false))
        .containsExactly(
            "\\x00".repeat(7) + "\\x03 a:n \\x00\\x00\\x00\\x01",
            "\\xFF".repeat(7) + "\\xFB b:s x",
            "\\xFF".repeat(7) + "\\xFB b:secs 12");
    assertThat(lake.files("")).hasSize(2).allMatch(file -> file.matches("t/[ab]/[0-9a-f]{32}"));
  }

  @Test
  void hfilesClearNullsOnlyWhenAsked() throws IOException {
    String rows = "SELECT * FROM VALUES ('a', NULL, 'x'), ('b', NULL, NULL) t(k, n, s)";
    String mapping = "k STRING :key, n INT d:n, s STRING d:s";
    lake.writer(
            rows,
            "format",
            "hfiles",
            "mapping",
            mapping,
            "timestamp",
            "7",
            "delete-markers",
            "true")
        .save(t);

    List<String> cells = new ArrayList<>();
    for (SourceFile file : Cairn.source(t, new Configuration()).files()) {
      try (CellCursor cursor = file.open(new Configuration()).intoCursor(KeyRanges.ALL)) {
        while (cursor.next()) {
          cells.add(cursor.cell().toString().replace('\t', ' '));
        }
      }
    }
    assertThat(cells)
        .containsExactlyInAnyOrder(
            "a d:n 7 DeleteColumn ",
            "a d:s 7 Put x",
            "b d:n 7 DeleteColumn ",
            "b d:s 7 DeleteColumn ");
    refused(lake.writer(rows, "key", "k", "delete-markers", "true"), "needs format=hfiles");
  }

  @Test
  void hfilesAreCutAtTheTargetsRegionsHoweverTheInputIsPartitioned() throws IOException {
    lake.writer("SELECT 'a' k, 1 v", "key", "k", "splits", "3,6", "compression", "gz").save(t);
    String rows = "SELECT string(id) k, 1 v FROM range(0, 400, 1, 40)";
    lake.writer(rows, "format", "hfiles", "key", "k", "like", t).save(lake.path("out"));
    Source out = Cairn.source(lake.path("out"), new Configuration());
    assertThat(out.family("d").options().compression()).isEqualTo(Compression.GZ);
    assertThat(out.files().stream().map(file -> file.range().start().toString()))
        .containsExactlyInAnyOrder("0", "3", "6");
    assertThat(lake.cells("out", false)).hasSize(400);
  }

  @Test
  void hfilesThatHBaseCouldNotUseAreRefused() throws IOException {
    String rows = "SELECT 1 k, string(NULL) v";
    String mapping = "k INT :key, v STRING d:v";
    refused(lake.writer(rows, "format", "hfiles", "key", "k"), "key-encoding");
    refused(
        lake.writer(rows, "format", "hfiles", "mapping", mapping, "compression", "zstd"),
        "zstd-framing");
    refused(lake.writer(rows, "format", "hfiles", "mapping", mapping), "no value outside its key");
    assertThat(lake.root).isEmptyDirectory();
  }

  @Test
  void aPartOfTheKeyThatIsMappedToAFamilyIsRefused() {
    String catalog =
        """
        {"rowkey": "a:b", "columns": {
          "a": {"cf": "rowkey", "col": "a", "type": "int"},
          "b": {"cf": "f", "col": "b", "type": "int"}}}
        """;
    refused(lake.writer("SELECT 1 a, 2 b", "format", "hfiles", "catalog", catalog), "'b'");
    assertThat(lake.root).isEmptyDirectory();
  }

  private void refused(DataFrameWriter<Row> writer, String... messageParts) {
    assertThatThrownBy(() -> writer.mode("append").save(t)).hasMessageContainingAll(messageParts);
  }
}
