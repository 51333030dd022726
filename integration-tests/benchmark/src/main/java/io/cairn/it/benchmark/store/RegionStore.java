package io.cairn.it.benchmark.store;

import io.cairn.it.MiniHBase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.HConstants.OperationStatusCode;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Durability;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Increment;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.RegionInfoBuilder;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.compress.Compression.Algorithm;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.io.hfile.LruBlockCache;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.regionserver.ChunkCreator;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.apache.hadoop.hbase.regionserver.MemStoreLAB;
import org.apache.hadoop.hbase.regionserver.OperationStatus;
import org.apache.hadoop.hbase.regionserver.RegionScanner;
import org.apache.hadoop.hbase.regionserver.wal.FSHLog;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.CommonFSUtils;

/**
 * One region of HBase, called directly: no RPC, and no compaction or log roll while it is timed.
 * Flushes run beside the puts, as in a region server.
 */
final class RegionStore implements RowStore {
  private static final TableName TABLE = TableName.valueOf("calls");

  private static final long FLUSH_BYTES = TableDescriptorBuilder.DEFAULT_MEMSTORE_FLUSH_SIZE;

  /** The memstore at which a region server blocks writes. Cairn is given as much. */
  static final long MEMSTORE_BYTES = 4 * FLUSH_BYTES;

  private final LruBlockCache cache;
  private final FSHLog log;
  private final byte[] firstFamily;
  private final HRegion region;
  private CompletableFuture<?> flushing = CompletableFuture.completedFuture(null);

  RegionStore(Setup setup, DataBlockEncoding encoding) throws IOException {
    Configuration conf = HBaseConfiguration.create();
    Path given = new Path(setup.location());
    Path root = given.getFileSystem(conf).makeQualified(given);
    firstFamily = Bytes.toBytes(setup.families().get(0));
    CommonFSUtils.setRootDir(conf, root);
    ChunkCreator.initialize(
        MemStoreLAB.CHUNK_SIZE_DEFAULT,
        false,
        MEMSTORE_BYTES,
        MemStoreLAB.POOL_MAX_SIZE_DEFAULT,
        MemStoreLAB.POOL_INITIAL_SIZE_DEFAULT,
        null,
        MemStoreLAB.INDEX_CHUNK_SIZE_PERCENTAGE_DEFAULT);

    // Of Hadoop's two local file systems only the raw one really syncs. HBase is told to check.
    Configuration syncing = new Configuration(conf);
    syncing.setClass("fs.file.impl", RawLocalFileSystem.class, FileSystem.class);
    syncing.setBoolean("fs.file.impl.disable.cache", true);
    syncing.setBoolean(CommonFSUtils.UNSAFE_STREAM_CAPABILITY_ENFORCE, true);
    log = new FSHLog(root.getFileSystem(syncing), root, "log-" + System.nanoTime(), syncing);
    log.init();

    TableDescriptor table =
        TableDescriptorBuilder.newBuilder(TABLE)
            .setDurability(setup.fsync() ? Durability.FSYNC_WAL : Durability.SYNC_WAL)
            .setColumnFamilies(
                setup.families().stream()
                    .map(
                        name ->
                            ColumnFamilyDescriptorBuilder.newBuilder(Bytes.toBytes(name))
                                .setMaxVersions(setup.usage().versions())
                                .setDataBlockEncoding(encoding)
                                .setCompressionType(Algorithm.LZ4)
                                .setBloomFilterType(BloomType.ROW)
                                .build())
                    .toList())
            .build();
    cache = new LruBlockCache(setup.cacheBytes(), HConstants.DEFAULT_BLOCKSIZE, true, conf);
    region =
        HRegion.createHRegion(
            RegionInfoBuilder.newBuilder(TABLE).setRegionId(1).build(),
            root,
            conf,
            table,
            log,
            false);
    region.setBlockCache(cache);
    region.initialize();
  }

  @Override
  public void put(List<Entry> batch) throws IOException {
    Put[] puts = new Put[batch.size()];
    for (int row = 0; row < puts.length; row++) {
      Entry entry = batch.get(row);
      puts[row] = new Put(entry.key, true);
      for (int column = 0; column < entry.values.length; column++) {
        Field field = entry.fields[column];
        puts[row].addColumn(field.familyBytes, field.qualifier, entry.values[column]);
      }
    }
    write(puts);
  }

  @Override
  public void delete(List<Entry> batch) throws IOException {
    write(batch.stream().map(entry -> new Delete(entry.key)).toArray(Mutation[]::new));
  }

  @Override
  public long increment(byte[] key) throws IOException {
    Cell sum =
        region.increment(new Increment(key).addColumn(firstFamily, Setup.COUNTER, 1)).rawCells()[0];
    return Bytes.toLong(sum.getValueArray(), sum.getValueOffset());
  }

  private void write(Mutation[] mutations) throws IOException {
    for (OperationStatus status : region.batchMutate(mutations)) {
      if (status.getOperationStatusCode() != OperationStatusCode.SUCCESS) {
        throw new IOException("HBase refused a write: " + status.getExceptionMsg());
      }
    }
    if (region.getMemStoreHeapSize() > FLUSH_BYTES) {
      startFlush();
    }
  }

  /** Waits for the last flush only just before the region would refuse writes. */
  private synchronized void startFlush() {
    if (region.getMemStoreHeapSize() > MEMSTORE_BYTES - FLUSH_BYTES / 8) {
      flushing.join();
    }
    if (flushing.isDone() && region.getMemStoreHeapSize() > FLUSH_BYTES) {
      flushing = flushing.thenRunAsync(this::flushRegion);
    }
  }

  private void flushRegion() {
    try {
      region.flush(true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void get(byte[] key, Sink sink) throws IOException {
    show(region.get(new Get(key), false), sink);
  }

  @Override
  public void scan(byte[] start, int rows, Sink sink) throws IOException {
    Scan scan = new Scan().withStartRow(start).setReadType(Scan.ReadType.PREAD);
    try (RegionScanner scanner = region.getScanner(scan)) {
      List<Cell> cells = new ArrayList<>();
      boolean more = true;
      for (int row = 0; row < rows && more; row++) {
        more = scanner.nextRaw(cells);
        if (!cells.isEmpty()) {
          Cell first = cells.get(0);
          sink.accept(first.getRowArray(), first.getRowOffset(), first.getRowLength());
        }
        show(cells, sink);
        cells.clear();
      }
    }
  }

  private static void show(List<Cell> cells, Sink sink) {
    for (Cell cell : cells) {
      sink.accept(cell.getValueArray(), cell.getValueOffset(), cell.getValueLength());
    }
  }

  @Override
  public synchronized void flush() {
    flushing.join();
    flushRegion();
  }

  @Override
  public void compact() throws IOException {
    MiniHBase.majorCompact(region);
  }

  @Override
  public void close() throws IOException {
    try (log) {
      flush();
      region.close();
    } finally {
      cache.shutdown();
    }
  }
}
