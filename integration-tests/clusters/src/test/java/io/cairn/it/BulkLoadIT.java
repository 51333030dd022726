package io.cairn.it;

import static io.cairn.it.CellLines.assertSame;
import static io.cairn.it.Outcome.cairn;
import static io.cairn.it.Outcome.cairnCells;
import static org.apache.hadoop.hbase.util.Bytes.toBytes;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.compress.Compression.Algorithm;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.io.hfile.HFile;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What Cairn writes for completebulkload goes into a real HBase, which then serves it. */
@ExtendWith(SharedHBase.class)
final class BulkLoadIT {
  private static final byte[] FAMILY = toBytes("d");
  private static final String ACCOUNTS =
      "id BIGINT :key, name STRING d:n, balance DECIMAL(10,2) d:b";

  private final MiniHBase hbase;
  private final Path scratch;
  private final Path out;
  private final TableName name;

  BulkLoadIT(MiniHBase hbase, @TempDir Path scratch, TestInfo test) {
    this.hbase = hbase;
    this.scratch = scratch;
    this.out = scratch.resolve("out");
    this.name = TableName.valueOf(test.getTestMethod().orElseThrow().getName());
  }

  @Test
  void exportedTableIsServedAndCompactedUnchanged() throws IOException {
    Calls calls = Calls.write(scratch, 10_000);
    Path table = calls.importInto(scratch.resolve("table"), "--block-size", "2048");
    List<String> cells = cairnCells(table);
    assertThat(cells).hasSize(calls.rows() * Calls.CELLS_PER_ROW);
    List<String[]> records = calls.records();
    // Regions that are not the table's own. One begins exactly at a row.
    String[] splits = {"14", records.get(6000)[0], "19"};
    createTable(family(), splits);

    cairn("export", table, out, "--format", "hfiles", "--splits", String.join(",", splits))
        .assertSuccess();
    for (Path file : HBaseFiles.list(out)) {
      try (HFile.Reader reader = HBaseFiles.open(file)) {
        assertThat(reader.getTrailer().getDataIndexCount()).as("blocks").isGreaterThan(10);
      }
    }
    HBaseFiles.loadWhole(hbase, name, out);

    // Every row and the gap after it, which takes in both sides of every block boundary.
    List<Get> gets = new ArrayList<>();
    for (String[] record : records) {
      gets.add(new Get(toBytes(record[0])));
      gets.add(new Get(toBytes(record[0] + "\0")));
    }
    try (Table client = hbase.table(name)) {
      assertSame("scan", CellLines.of(client, new Scan()), cells);
      assertSame("gets", CellLines.of(client.get(gets)), cells);
      hbase.majorCompact(name);
      assertSame("scan after compaction", CellLines.of(client, new Scan()), cells);

      String[] first = records.get(0);
      Result row = client.get(gets.get(0));
      assertThat(Bytes.toDouble(row.getValue(FAMILY, toBytes("charge"))))
          .isEqualTo(Double.parseDouble(first[3]));
      assertThat(Bytes.toLong(row.getValue(FAMILY, toBytes("start"))))
          .isEqualTo(Long.parseLong(first[8]));
    }
    assertSame("the Cairn table, after HBase took the files", cairnCells(table), cells);
  }

  @Test
  void likeTakesRegionsAndFamilySettingsFromASnapshot() throws IOException {
    createTable(
        family().setCompressionType(Algorithm.ZSTD).setDataBlockEncoding(DataBlockEncoding.PREFIX),
        "15",
        "155",
        "18");
    Path snapshot = hbase.snapshot(name, "like");
    Path table = Calls.write(scratch, 2000).importInto(scratch.resolve("table"));
    List<Object> export = List.of("export", table, out, "--format", "hfiles", "--like", snapshot);

    assertThat(cairn(export).error()).contains("zstd-framing");
    assertThat(out).doesNotExist();

    cairn(export, "--zstd-framing", "block").assertSuccess();
    for (Path file : HBaseFiles.list(out)) {
      try (HFile.Reader reader = HBaseFiles.open(file)) {
        assertThat(reader.getTrailer().getCompressionCodec()).isEqualTo(Algorithm.ZSTD);
        assertThat(reader.getDataBlockEncoding()).isEqualTo(DataBlockEncoding.PREFIX);
      }
    }
    HBaseFiles.loadWhole(hbase, name, out);
    assertSame("scan", scanHBase(), cairnCells(table));
  }

  @Test
  void importedBigintKeyIsFoundByAnHBaseClient() throws IOException {
    cairn("import", accounts(), out, "--format", "hfiles", "--mapping", ACCOUNTS, "--regions", 1)
        .assertSuccess();
    loadAndCheckAccounts();
  }

  @Test
  void exportedBigintKeyIsFoundByAnHBaseClient() throws IOException {
    Path table = scratch.resolve("table");
    cairn(
            "import",
            accounts(),
            table,
            "--key",
            "id",
            "--schema",
            "id bigint, name string, balance decimal(10,2)")
        .assertSuccess();

    assertThat(cairn("export", table, out, "--format", "hfiles").error()).contains("mapping");
    cairn("export", table, out, "--format", "hfiles", "--mapping", ACCOUNTS, "--regions", 1)
        .assertSuccess();
    loadAndCheckAccounts();
  }

  private Path accounts() throws IOException {
    return Files.writeString(
        scratch.resolve("accounts.csv"),
        "id,name,balance\n3,three,\n-5,minus five,-1.50\n0,zero,0.00\n");
  }

  private void loadAndCheckAccounts() throws IOException {
    List<KeyValue> written = new ArrayList<>();
    for (Path file : HBaseFiles.list(out)) {
      written.addAll(HBaseFiles.read(file));
    }
    assertThat(written)
        .as("one put for each value")
        .hasSize(5)
        .allMatch(cell -> cell.getType() == Cell.Type.Put);

    createTable(family());
    try (Table client = hbase.table(name)) {
      client.put(new Put(toBytes(3L)).addColumn(FAMILY, toBytes("b"), 1, toBytes("kept")));
      HBaseFiles.loadWhole(hbase, name, out);

      Result row = client.get(new Get(toBytes(-5L)));
      assertThat(row.getValue(FAMILY, toBytes("n"))).isEqualTo(toBytes("minus five"));
      assertThat(row.getValue(FAMILY, toBytes("b"))).isEqualTo(toBytes(new BigDecimal("-1.50")));
      assertThat(client.get(new Get(toBytes(3L))).getValue(FAMILY, toBytes("b")))
          .isEqualTo(toBytes("kept"));
    }
  }

  @Test
  void manyLoadsBecomeFewFilesWithNoEqualKeys() throws IOException {
    Path table = scratch.resolve("table");
    int loads = 34;
    for (int load = 0; load < loads; load++) {
      Path csv =
          Files.writeString(
              scratch.resolve("part.csv"), "k,v\nshared," + load + "\nown" + load + ",x\n");
      cairn("import", csv, table, "--key", "k", "--schema", "k string, v string", "--timestamp", 5)
          .assertSuccess();
    }
    createTable(family());

    cairn("export", table, out, "--format", "hfiles", "--like", hbase.snapshot(name, "few"))
        .assertSuccess();
    List<KeyValue> written = new ArrayList<>();
    for (Path file : HBaseFiles.list(out)) {
      written.addAll(HBaseFiles.read(file));
    }
    assertThat(written).hasSize(loads + 1).doesNotHaveDuplicates();
    HBaseFiles.loadWhole(hbase, name, out);
    assertThat(scanHBase()).hasSize(loads + 1).endsWith("shared\td:v\t5\tPut\t" + (loads - 1));
  }

  private static ColumnFamilyDescriptorBuilder family() {
    return ColumnFamilyDescriptorBuilder.newBuilder(FAMILY);
  }

  private void createTable(ColumnFamilyDescriptorBuilder family, String... splits)
      throws IOException {
    hbase
        .admin()
        .createTable(
            TableDescriptorBuilder.newBuilder(name).setColumnFamily(family.build()).build(),
            Bytes.toByteArrays(splits));
  }

  private List<String> scanHBase() throws IOException {
    try (Table client = hbase.table(name)) {
      return CellLines.of(client, new Scan());
    }
  }
}
