package io.cairn.it.workload;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.metrics.ScanMetrics;
import org.apache.hadoop.hbase.io.hfile.LruBlockCache;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.apache.hadoop.hbase.regionserver.MemStoreLAB;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.CommonFSUtils;
import org.jspecify.annotations.Nullable;

/** The results of gets from the regions of a restored snapshot, which are called with no RPC. */
final class RegionGets implements ResultScanner {

  private final NavigableMap<byte[], HRegion> regions = new TreeMap<>(Bytes.BYTES_COMPARATOR);
  private final LruBlockCache cache;
  private final Iterator<String> keys;

  RegionGets(
      Configuration base,
      Path restored,
      TableDescriptor table,
      List<RegionInfo> infos,
      List<String> keys)
      throws IOException {
    Configuration conf = new Configuration(base);
    conf.setBoolean(MemStoreLAB.USEMSLAB_KEY, false);
    this.cache = new LruBlockCache(Side.CACHE_BYTES, HConstants.DEFAULT_BLOCKSIZE, true, conf);
    this.keys = keys.iterator();
    Path folder = CommonFSUtils.getTableDir(restored, table.getTableName());
    for (RegionInfo info : infos) {
      HRegion region =
          HRegion.newHRegion(folder, null, restored.getFileSystem(conf), conf, info, table, null);
      region.setRestoredRegion(true);
      region.setBlockCache(cache);
      region.initialize();
      regions.put(info.getStartKey(), region);
    }
  }

  @Override
  public @Nullable Result next() throws IOException {
    while (keys.hasNext()) {
      byte[] key = Bytes.toBytes(keys.next());
      Result row = regions.floorEntry(key).getValue().get(new Get(key));
      if (!row.isEmpty()) {
        return row;
      }
    }
    return null;
  }

  /** The last result has been read, which is no reason to spend time on closing the regions. */
  @Override
  public void close() {}

  void release() throws IOException {
    for (HRegion region : regions.values()) {
      region.close(true);
    }
    cache.shutdown();
  }

  @Override
  public boolean renewLease() {
    return true;
  }

  @Override
  public @Nullable ScanMetrics getScanMetrics() {
    return null;
  }
}
