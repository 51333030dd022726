package io.cairn.it.benchmark.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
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

/** RocksDB, with a row as one value: for each column a byte of length, and then its bytes. */
final class RocksStore implements RowStore {
  private static final int BLOOM_BITS_PER_KEY = 10;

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
  private final byte[] found = new byte[1 << 10];

  RocksStore(Path folder, long cacheBytes, boolean fsync) throws IOException {
    cache = new LRUCache(cacheBytes);
    options =
        new Options()
            .setCreateIfMissing(true)
            .setCompressionType(CompressionType.LZ4_COMPRESSION)
            .setTableFormatConfig(
                new BlockBasedTableConfig().setBlockCache(cache).setFilterPolicy(bloom));
    logged = new WriteOptions().setSync(fsync);
    try {
      db = RocksDB.open(options, folder.toString());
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
  public void put(List<Call> batch) throws IOException {
    ask(
        () -> {
          try (WriteBatch rows = new WriteBatch()) {
            for (Call call : batch) {
              rows.put(call.key, pack(call.values));
            }
            db.write(logged, rows);
          }
        });
  }

  private static byte[] pack(byte[][] values) {
    int length = values.length;
    for (byte[] value : values) {
      length += value.length;
    }
    byte[] row = new byte[length];
    int position = 0;
    for (byte[] value : values) {
      row[position++] = (byte) value.length;
      System.arraycopy(value, 0, row, position, value.length);
      position += value.length;
    }
    return row;
  }

  private void unpack(int length, Sink sink) {
    for (int position = 0; position < length; position += 1 + found[position]) {
      sink.accept(found, position + 1, found[position]);
    }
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
