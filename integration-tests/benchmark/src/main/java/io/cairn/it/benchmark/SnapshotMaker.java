package io.cairn.it.benchmark;

import static io.cairn.it.benchmark.CallSnapshot.FAST_DIFF_ZSTD;
import static io.cairn.it.benchmark.CallSnapshot.OVERLAPPING;

import io.cairn.cli.demo.CallRecords;
import io.cairn.it.MiniHBase;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import org.apache.hadoop.hbase.HConstants.OperationStatusCode;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Durability;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.regionserver.OperationStatus;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Has a real HBase write every {@link CallSnapshot}, by puts, deletes, flushes and compactions.
 *
 * <p>Each of four flushes takes every fourth line, so all four span each region. One row in ten was
 * also written in an earlier flush with other values, and one in twenty has a neighbour that was
 * written and then deleted. What stays visible is exactly the input.
 */
final class SnapshotMaker {
  private static final TableName TABLE = TableName.valueOf("calls");
  private static final byte[] FAMILY = Bytes.toBytes(Inputs.FAMILY);
  private static final byte[][] QUALIFIERS =
      Bytes.toByteArrays(CallRecords.COLUMNS.toArray(String[]::new));
  private static final int FLUSHES = 4;
  private static final int BATCH_SIZE = 1000;

  // One timestamp for all final values, as after a bulk load: HBase's files are smallest that way.
  private static final long FINAL = 1_710_000_000_000L;
  private static final long EARLIER = FINAL - Duration.ofDays(1).toMillis();

  private interface RegionTask {
    void run(HRegion region) throws IOException;
  }

  private final MiniHBase hbase;

  private SnapshotMaker(MiniHBase hbase) {
    this.hbase = hbase;
  }

  static void make(Path tsv, Path home) throws IOException, InterruptedException {
    try (MiniHBase hbase = new MiniHBase(home)) {
      SnapshotMaker maker = new SnapshotMaker(hbase);
      maker.load(tsv);
      hbase.snapshot(TABLE, OVERLAPPING.toString());
      maker.compactAs(FAST_DIFF_ZSTD);
      for (CallSnapshot snapshot : EnumSet.complementOf(EnumSet.of(OVERLAPPING, FAST_DIFF_ZSTD))) {
        maker.compactAs(snapshot);
      }
    }
  }

  /** Creates the table of four regions, FAST_DIFF and ZSTD, that flushes only when told to. */
  static TableName createTable(MiniHBase hbase, Shape shape, int versions) throws IOException {
    TableName name = TableName.valueOf(shape.toString());
    hbase
        .admin()
        .createTable(
            TableDescriptorBuilder.newBuilder(name)
                .setColumnFamilies(
                    shape.families().stream()
                        .map(
                            family ->
                                ColumnFamilyDescriptorBuilder.newBuilder(
                                        FAST_DIFF_ZSTD.family(family))
                                    .setMaxVersions(versions)
                                    .build())
                        .toList())
                .setDurability(Durability.SKIP_WAL)
                .setMemStoreFlushSize(Long.MAX_VALUE >> 8)
                .build(),
            Bytes.toByteArrays(shape.splits.toArray(String[]::new)));
    return name;
  }

  private void load(Path tsv) throws IOException {
    createTable(hbase, Shape.CALLS, 1);
    inEachRegion(
        region -> {
          for (int flush = 0; flush < FLUSHES; flush++) {
            write(region, mutations(tsv, region, flush));
            region.flush(true);
          }
        });
  }

  private static List<Mutation> mutations(Path tsv, HRegion region, int flush) throws IOException {
    List<Mutation> mutations = new ArrayList<>();
    try (BufferedReader lines = Files.newBufferedReader(tsv)) {
      long number = 0;
      for (String line; (line = lines.readLine()) != null; number++) {
        long flushesToGo = number % FLUSHES - flush;
        if (flushesToGo != 0 && flushesToGo != 1) {
          continue;
        }
        byte[] row = Bytes.toBytes(line.substring(0, line.indexOf('\t')));
        if (!region.getRegionInfo().containsRow(row)) {
          continue;
        }
        // Lines of the first flush have no earlier one, so the others make up for their share.
        long lot = number % FLUSHES == 0 ? -1 : number / FLUSHES % 15;
        boolean overwritten = lot == 0 || lot == 7;
        boolean neighbour = lot == 3;
        if (flushesToGo == 0) {
          mutations.add(put(row, line, FINAL, 0));
          if (neighbour) {
            mutations.add(new Delete(Bytes.add(row, FAMILY), FINAL));
          }
        } else if (overwritten || neighbour) {
          mutations.add(put(neighbour ? Bytes.add(row, FAMILY) : row, line, EARLIER, 1));
        }
      }
    }
    return mutations;
  }

  private static Put put(byte[] row, String line, long timestamp, int error) {
    String[] fields = line.split("\t");
    return new Put(row, timestamp)
        .addColumn(FAMILY, QUALIFIERS[1], Bytes.toBytes(fields[1]))
        .addColumn(FAMILY, QUALIFIERS[2], Bytes.toBytes(Integer.parseInt(fields[2])))
        .addColumn(FAMILY, QUALIFIERS[3], Bytes.toBytes(Double.parseDouble(fields[3]) + error))
        .addColumn(FAMILY, QUALIFIERS[4], Bytes.toBytes(fields[4]))
        .addColumn(FAMILY, QUALIFIERS[5], Bytes.toBytes(fields[5]))
        .addColumn(FAMILY, QUALIFIERS[6], Bytes.toBytes(Boolean.parseBoolean(fields[6])))
        .addColumn(FAMILY, QUALIFIERS[7], Bytes.toBytes(Integer.parseInt(fields[7]) + error))
        .addColumn(FAMILY, QUALIFIERS[8], Bytes.toBytes(Long.parseLong(fields[8])));
  }

  private static void write(HRegion region, List<Mutation> mutations) throws IOException {
    mutations.sort(Comparator.comparing(Mutation::getRow, Bytes.BYTES_COMPARATOR));
    for (int from = 0; from < mutations.size(); from += BATCH_SIZE) {
      List<Mutation> batch = mutations.subList(from, Math.min(from + BATCH_SIZE, mutations.size()));
      for (OperationStatus status : region.batchMutate(batch.toArray(Mutation[]::new))) {
        if (status.getOperationStatusCode() != OperationStatusCode.SUCCESS) {
          throw new IOException("HBase refused a write: " + status.getExceptionMsg());
        }
      }
    }
  }

  private void compactAs(CallSnapshot snapshot) throws IOException {
    hbase.admin().modifyColumnFamily(TABLE, snapshot.family());
    inEachRegion(
        region -> {
          // A compaction clears the sequence ids of files older than five days: HBase's best case.
          for (HStoreFile file : region.getStore(FAMILY).getStorefiles()) {
            region.getFilesystem().setTimes(file.getPath(), EARLIER, -1);
          }
          MiniHBase.majorCompact(region);
        });
    hbase.snapshot(TABLE, snapshot.toString());
  }

  private void inEachRegion(RegionTask task) {
    hbase.regions(TABLE).parallelStream()
        .forEach(
            region -> {
              try {
                task.run(region);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }
}
