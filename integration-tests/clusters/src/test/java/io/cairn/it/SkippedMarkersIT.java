package io.cairn.it;

import static io.cairn.it.CellLines.assertSame;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.scan.TimeRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.CellComparator;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.tool.BulkLoadHFiles;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Where family markers sort among puts of the empty qualifier, HBase steps over some of them. Cairn
 * steps over the same ones, in stores that are full of such rows.
 */
@ExtendWith(SharedHBase.class)
final class SkippedMarkersIT {
  private static final byte[] FAMILY = Bytes.toBytes("d");
  private static final List<DataBlockEncoding> ENCODINGS = List.of(DataBlockEncoding.values());
  private static final int ROWS = 300;
  private static final int TIMESTAMPS = 12;
  private static final int READS = 30;

  private final Configuration conf = new Configuration();

  static LongStream seeds() {
    return Seeds.orFirst(3);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void scansAndGetsReviveTheCellsThatHBaseRevives(long seed, MiniHBase hbase, @TempDir Path scratch)
      throws IOException {
    Random random = new Random(seed);
    TableName table = TableName.valueOf("skipped" + seed);
    Path folder = load(hbase, table, random, scratch);
    Source everyMarker = Cairn.source(folder.toString(), conf);
    List<String> undeleted = CellLines.of(everyMarker, ScanSpec.all(), conf);
    BulkLoadHFiles.create(hbase.configuration()).bulkLoad(table, HBaseFiles.hadoopPath(folder));
    Source snapshot = Cairn.source(hbase.snapshot(table, table.toString()).toString(), conf);

    try (Table live = hbase.table(table)) {
      List<String> whole = CellLines.of(live, new Scan());
      assertThat(whole.equals(undeleted)).as("HBase heeds every marker").isFalse();
      assertSame("a whole scan", CellLines.of(snapshot, ScanSpec.all(), conf), whole);
      for (int read = 0; read < READS; read++) {
        ByteString row = ByteString.wrap(row(random));
        int versions = 1 + random.nextInt(3);
        int until = TIMESTAMPS - random.nextInt(3);
        ScanSpec spec =
            ScanSpec.all().withVersions(versions).withTimes(TimeRange.halfOpen(1, until));
        assertSame(
            "a scan from " + row,
            CellLines.of(snapshot, spec.asOneScan(KeyRange.from(row)), conf),
            CellLines.of(
                live,
                new Scan()
                    .withStartRow(row.array())
                    .readVersions(versions)
                    .setTimeRange(1, until)));
        Get get = new Get(row.array()).readVersions(versions).setTimeRange(1, until);
        assertSame(
            "a get of " + row,
            CellLines.of(snapshot, spec.asOneScan(KeyRange.row(row)), conf),
            CellLines.of(live.get(get)));
        assertSame(
            "row " + row + " of a whole scan",
            CellLines.of(snapshot, ScanSpec.all().withKeys(KeyRanges.of(KeyRange.row(row))), conf),
            whole.stream().filter(line -> line.startsWith(row + "\t")).toList());
      }
    }
  }

  /** Creates the table, and a folder for it whose files differ in density and share no key. */
  private static Path load(MiniHBase hbase, TableName table, Random random, Path folder)
      throws IOException {
    ColumnFamilyDescriptor family =
        ColumnFamilyDescriptorBuilder.newBuilder(FAMILY)
            .setDataBlockEncoding(ENCODINGS.get(random.nextInt(ENCODINGS.size())))
            .setBlocksize(1024)
            .setMaxVersions(3)
            .build();
    hbase
        .admin()
        .createTable(TableDescriptorBuilder.newBuilder(table).setColumnFamily(family).build());
    Set<KeyValue> used = new TreeSet<>(CellComparator.getInstance());
    for (int file = 0, files = 1 + random.nextInt(4); file < files; file++) {
      TreeSet<KeyValue> cells = new TreeSet<>(CellComparator.getInstance());
      for (int i = (8 * ROWS) >> (2 * file); i > 0; i--) {
        KeyValue cell = cell(random);
        if (used.add(cell)) {
          cells.add(cell);
        }
      }
      HBaseFiles.write(folder, family, List.copyOf(cells));
    }
    return folder;
  }

  private static KeyValue cell(Random random) {
    KeyValue.Type type =
        switch (random.nextInt(20)) {
          case 0, 1 -> KeyValue.Type.DeleteFamily;
          case 2, 3 -> KeyValue.Type.DeleteFamilyVersion;
          case 4 -> KeyValue.Type.DeleteColumn;
          case 5 -> KeyValue.Type.Delete;
          default -> KeyValue.Type.Put;
        };
    boolean named = !RandomCells.hidesFamily(type) && random.nextInt(3) == 0;
    byte[] qualifier = Bytes.toBytes(named ? "q" + random.nextInt(2) : "");
    return new KeyValue(row(random), FAMILY, qualifier, random.nextInt(TIMESTAMPS), type);
  }

  private static byte[] row(Random random) {
    return Bytes.toBytes("row" + 7 * random.nextInt(ROWS));
  }
}
