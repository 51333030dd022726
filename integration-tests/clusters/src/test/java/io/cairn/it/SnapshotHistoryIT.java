package io.cairn.it;

import static io.cairn.it.CellLines.assertSame;
import static io.cairn.it.Outcome.cairn;
import static io.cairn.it.Outcome.cairnCells;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.scan.TimeRange;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.Mappings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever a table has been through, Cairn reads from its snapshot what HBase reads from it. */
@ExtendWith(SharedHBase.class)
final class SnapshotHistoryIT {
  private static final int SNAPSHOTS = 4;
  private static final int READS = 25;
  private static final List<String> MAPPED = List.of("d:a", "d:ab", "long:ab");

  private final Configuration conf = new Configuration();

  static LongStream seeds() {
    return Seeds.orFirst(1);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void snapshotsReadAsTheLiveTable(long seed, MiniHBase hbase, @TempDir Path scratch)
      throws Exception {
    RandomHistory history = new RandomHistory(hbase, seed, scratch);
    Map<Source, List<String>> opened = new LinkedHashMap<>();
    for (int i = 0; i < SNAPSHOTS; i++) {
      history.advance();
      Path snapshot = history.snapshot();
      Source source = Cairn.source(snapshot.toString(), conf);
      try (Table live = hbase.table(history.table())) {
        List<String> cells = CellLines.of(live, new Scan().readAllVersions());
        assertThat(cells).isNotEmpty();
        assertSame("all versions of " + history, cairnCells(snapshot), cells);
        assertThat(Cairn.verify(snapshot.toString(), conf).damage()).as("%s", history).isEmpty();
        compareColumns(history, source, live);
        for (int read = 0; read < READS; read++) {
          compareScan(history, source, live);
          compareGet(history, source, live);
        }
        opened.put(source, cells);
        cairn("export", snapshot, scratch.resolve("parquet"), "--incremental").assertSuccess();
        if (i == SNAPSHOTS - 1) {
          cairn("import", snapshot, scratch.resolve("table")).assertSuccess();
          assertSame("the import of " + history, cairnCells(scratch.resolve("table")), cells);
          cairn("import", scratch.resolve("parquet"), scratch.resolve("copy")).assertSuccess();
          assertSame("the exports of " + history, cairnCells(scratch.resolve("copy")), cells);
        }
      }
    }

    hbase.admin().disableTable(history.table());
    hbase.admin().deleteTable(history.table());
    for (var entry : opened.entrySet()) {
      ScanSpec all = ScanSpec.all().withVersions(ScanSpec.ALL_VERSIONS);
      assertSame(
          "files archived since opening " + history,
          CellLines.of(entry.getKey(), all, conf),
          entry.getValue());
    }
  }

  @Test
  void anIncrementalExportKeepsTheRegionsThatTwoSnapshotsShare(
      MiniHBase hbase, @TempDir Path scratch) throws IOException {
    TableName name = hbase.create("incremental", Bytes.toBytes("b"), Bytes.toBytes("c"));
    byte[] family = Bytes.toBytes("d");

    Path parquet = scratch.resolve("parquet");
    try (Table live = hbase.table(name)) {
      for (byte[] row : Bytes.toByteArrays(new String[] {"a", "b", "c"})) {
        live.put(new Put(row).addColumn(family, row, row));
      }
      cairn("export", hbase.snapshot(name, "monday"), parquet, "--incremental").assertSuccess();
      live.delete(new Delete(Bytes.toBytes("b")));

      assertThat(cairn("export", hbase.snapshot(name, "tuesday"), parquet, "--incremental").lines())
          .contains("  wrote 1 file, kept 2");
      cairn("import", parquet, scratch.resolve("copy")).assertSuccess();
      assertSame("cells", cairnCells(scratch.resolve("copy")), CellLines.of(live, new Scan()));
    }
  }

  private void compareScan(RandomHistory history, Source source, Table live) throws IOException {
    Random random = history.random();
    int versions = 1 + random.nextInt(4);
    Scan scan = new Scan().readVersions(versions);
    ScanSpec spec = ScanSpec.all().withVersions(versions);
    if (random.nextBoolean()) {
      List<ByteString> ends =
          List.of(history.row(), history.row()).stream().map(ByteString::wrap).sorted().toList();
      scan.withStartRow(ends.get(0).array()).withStopRow(ends.get(1).array());
      spec = spec.asOneScan(new KeyRange(ends.get(0), ends.get(1)));
    }
    if (random.nextInt(4) > 0) {
      long[] ends = LongStream.of(history.timestamp(), history.timestamp()).sorted().toArray();
      scan.setTimeRange(ends[0], ends[1] + 1);
      spec = spec.withTimes(TimeRange.halfOpen(ends[0], ends[1] + 1));
    }
    if (random.nextInt(3) == 0) {
      byte[] family = history.family();
      scan.addFamily(family);
      spec = spec.withFamilies(List.of(Bytes.toString(family)));
    }
    assertSame(spec + " of " + history, CellLines.of(source, spec, conf), CellLines.of(live, scan));
  }

  private void compareGet(RandomHistory history, Source source, Table live) throws IOException {
    byte[] row =
        Bytes.add(
            history.row(), RandomCells.key(history.random(), history.random().nextInt(5) / 4));
    Get get = new Get(row).readAllVersions();
    ScanSpec spec =
        ScanSpec.all()
            .withVersions(ScanSpec.ALL_VERSIONS)
            .asOneScan(KeyRange.row(ByteString.wrap(row)));
    if (history.random().nextBoolean()) {
      long timestamp = history.timestamp();
      get.setTimestamp(timestamp);
      spec = spec.withTimes(TimeRange.at(timestamp));
    }
    assertSame(
        spec + " of " + history, CellLines.of(source, spec, conf), CellLines.of(live.get(get)));
  }

  /** The columnar reader, which Spark and the exporter use, against the newest cells. */
  private void compareColumns(RandomHistory history, Source source, Table live) throws IOException {
    StringBuilder mapping = new StringBuilder("k BINARY :key");
    for (String column : MAPPED) {
      mapping.append(", %s BINARY %s".formatted(column.replace(':', '_'), column));
    }
    List<String> expected =
        CellLines.of(live, new Scan()).stream()
            .filter(line -> MAPPED.contains(line.split("\t")[1]))
            .map(line -> line.replaceFirst("\t\\d+\tPut", ""))
            .toList();

    List<String> actual = new ArrayList<>();
    ScanPlan plan =
        ScanPlan.of(source, ScanSpec.all(), Projection.of(Mappings.parse(mapping.toString())));
    try (BatchReader reader = plan.whole().openBatches(conf)) {
      while (reader.next()) {
        addValues(reader.batch(), actual);
      }
    }
    assertSame("mapped columns of " + history, actual, expected);
  }

  private static void addValues(ColumnBatch batch, List<String> lines) {
    for (int row = 0; row < batch.size(); row++) {
      String key = Bytes.toStringBinary(batch.vector(0).getBytes(row).toByteArray());
      for (int column = 1; column < batch.columnCount(); column++) {
        if (!batch.vector(column).isNull(row)) {
          String value = Bytes.toStringBinary(batch.vector(column).getBytes(row).toByteArray());
          lines.add(key + "\t" + MAPPED.get(column - 1) + "\t" + value);
        }
      }
    }
  }
}
