package io.cairn.it.benchmark.store;

import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;

/**
 * The stores that are timed, all with LZ4 and a bloom filter of rows. Each encoding of HBase gets a
 * JVM of its own, so that its code is compiled for that one alone.
 */
public enum Contender {
  CAIRN,
  HBASE_NONE,
  HBASE_FAST_DIFF,
  HBASE_ROW_INDEX,
  ROCKSDB;

  public boolean isHBase() {
    return this != CAIRN && this != ROCKSDB;
  }

  public boolean canRun(Trial trial) {
    return this != ROCKSDB || !trial.location().startsWith("hdfs:");
  }

  /** Opens the store, which is created if need be. */
  RowStore open(Setup setup) throws IOException {
    boolean typed = setup.usage() == Trial.Usage.TYPED;
    RowStore store =
        switch (this) {
          case CAIRN -> typed ? new TypedCairnStore(setup) : new CairnStore(setup);
          case HBASE_NONE -> new RegionStore(setup, DataBlockEncoding.NONE);
          case HBASE_FAST_DIFF -> new RegionStore(setup, DataBlockEncoding.FAST_DIFF);
          case HBASE_ROW_INDEX -> new RegionStore(setup, DataBlockEncoding.ROW_INDEX_V1);
          case ROCKSDB -> new RocksStore(setup);
        };
    return typed && this != CAIRN ? new DecodingStore(store, setup) : store;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
