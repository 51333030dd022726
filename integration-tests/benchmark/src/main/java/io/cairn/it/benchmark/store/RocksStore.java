package io.cairn.it.benchmark.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.hadoop.hbase.util.Bytes;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.FlushOptions;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/**
 * RocksDB, with a row as one value: for each cell its length in one byte or five, and its bytes.
 */
final class RocksStore implements RowStore {
  private static final int BLOOM_BITS_PER_KEY = 10;
  private static final byte LONG_VALUE = -1;

  static {
    RocksDB.loadLibrary();
  }

  private interface Request {
    void run() throws RocksDBException;
  }

  private final BloomFilter bloom = new BloomFilter(BLOOM_BITS_PER_KEY);
  private final LRUCache cache;
  private final Options options;
  private final WriteOptions logged;
  private final RocksDB db;

  /** Reads come from one thread, and copy into this. */
  private final byte[] found = new byte[1 << 20];

  RocksStore(Setup setup) throws IOException {
    cache = new LRUCache(setup.cacheBytes());
    options =
        new Options()
            .setCreateIfMissing(true)
            .setDisableAutoCompactions(!setup.usage().compacts())
            .setCompressionType(CompressionType.LZ4_COMPRESSION)
            .setTableFormatConfig(
                new BlockBasedTableConfig().setBlockCache(cache).setFilterPolicy(bloom));
    logged = new WriteOptions().setSync(setup.fsync());
    try {
      db = RocksDB.open(options, setup.location());
    } catch (RocksDBException e) {
      throw new IOException(e);
    }
  }

  private static void ask(Request request) throws IOException {
    try {
      request.run();
    } catch (RocksDBException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void put(List<Entry> batch) throws IOException {
    ask(
        () -> {
          try (WriteBatch rows = new WriteBatch()) {
            for (Entry entry : batch) {
              rows.put(entry.key, pack(entry.values));
            }
            db.write(logged, rows);
          }
        });
  }

  private static byte[] pack(byte[][] values) {
    int length = 0;
    for (byte[] value : values) {
      length += (value.length > Byte.MAX_VALUE ? 1 + Integer.BYTES : 1) + value.length;
    }
    ByteBuffer row = ByteBuffer.allocate(length);
    for (byte[] value : values) {
      if (value.length > Byte.MAX_VALUE) {
        row.put(LONG_VALUE).putInt(value.length).put(value);
      } else {
        row.put((byte) value.length).put(value);
      }
    }
    return row.array();
  }

  private void unpack(int end, Sink sink) {
    for (int position = 0; position < end; ) {
      int length = found[position++];
      if (length == LONG_VALUE) {
        length = Bytes.toInt(found, position);
        position += Integer.BYTES;
      }
      sink.accept(found, position, length);
      position += length;
    }
  }

  @Override
  public void delete(List<Entry> batch) throws IOException {
    ask(
        () -> {
          try (WriteBatch rows = new WriteBatch()) {
            for (Entry entry : batch) {
              rows.delete(entry.key);
            }
            db.write(logged, rows);
          }
        });
  }

  /**
   * The counter is a value of its own. Nothing makes this atomic, which one thread does not need.
   */
  @Override
  public long increment(byte[] key) throws IOException {
    byte[] counter = Bytes.add(key, Setup.COUNTER);
    ask(
        () -> {
          long sum = db.get(counter, found) == RocksDB.NOT_FOUND ? 1 : Bytes.toLong(found) + 1;
          Bytes.putLong(found, 0, sum);
          db.put(logged, counter, Bytes.toBytes(sum));
        });
    return Bytes.toLong(found);
  }

  @Override
  public void get(byte[] key, Sink sink) throws IOException {
    ask(() -> unpack(db.get(key, found), sink));
  }

  @Override
  public void scan(byte[] start, int rows, Sink sink) throws IOException {
    try (RocksIterator cursor = db.newIterator()) {
      cursor.seek(start);
      for (int row = 0; row < rows && cursor.isValid(); row++, cursor.next()) {
        sink.accept(found, 0, cursor.key(found));
        unpack(cursor.value(found), sink);
      }
      ask(cursor::status);
    }
  }

  @Override
  public void flush() throws IOException {
    try (FlushOptions waiting = new FlushOptions().setWaitForFlush(true)) {
      ask(() -> db.flush(waiting));
    }
  }

  @Override
  public void compact() throws IOException {
    ask(db::compactRange);
  }

  @Override
  public void close() throws IOException {
    try (bloom;
        cache;
        options;
        logged) {
      ask(db::closeE);
    }
  }
}
