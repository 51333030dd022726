package io.cairn.it.workload;

import io.cairn.fs.Parallel;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.apache.hadoop.hbase.regionserver.HStore;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.regionserver.MemStoreLAB;
import org.apache.hadoop.hbase.regionserver.compactions.CompactionConfiguration;
import org.apache.hadoop.hbase.snapshot.RestoreSnapshotHelper;
import org.apache.hadoop.hbase.util.CommonFSUtils;

/**
 * HBase's major compaction of a snapshot's regions, one on each core and with no throttle, after
 * one to warm up. Opening them is not timed. The arguments are {@code RUNS OUT WORKLOAD SNAPSHOT},
 * and the last run's files end up in {@code OUT/files/FAMILY}.
 */
public final class HBaseCompactionSide {
  private final Configuration conf = HBaseConfiguration.create();
  private final List<HRegion> regions = new ArrayList<>();
  private final java.nio.file.Path out;
  private final java.nio.file.Path snapshot;

  private HBaseCompactionSide(java.nio.file.Path out, java.nio.file.Path snapshot) {
    this.out = out;
    this.snapshot = snapshot;
    conf.setClass("fs.file.impl", RawLocalFileSystem.class, FileSystem.class);
    conf.setBoolean(MemStoreLAB.USEMSLAB_KEY, false);
    conf.setInt(CompactionConfiguration.HBASE_HSTORE_COMPACTION_MAX_KEY, Integer.MAX_VALUE);
  }

  public static void main(String[] arguments) throws Exception {
    HBaseCompactionSide side =
        new HBaseCompactionSide(
            java.nio.file.Path.of(arguments[1]), java.nio.file.Path.of(arguments[3]));
    new Timing(1, Integer.parseInt(arguments[0]))
        .measure(
            arguments[2],
            number -> {
              side.open();
              return side::compact;
            });
    side.gatherFiles();
    // A region's threads would keep the JVM alive.
    System.exit(0);
  }

  /** Opens a copy of the regions. */
  private void open() throws IOException {
    for (HRegion region : regions) {
      region.close();
    }
    regions.clear();
    FileUtils.deleteDirectory(out.toFile());
    File copy = out.resolve("root").toFile();
    FileUtils.copyDirectory(snapshot.resolve("../..").normalize().toFile(), copy);
    Path root = new Path(copy.toURI());
    CommonFSUtils.setRootDir(conf, root);
    FileSystem fs = root.getFileSystem(conf);
    Path unused = new Path(out.resolve("restored").toUri());
    var table =
        RestoreSnapshotHelper.copySnapshotForScanner(
            conf, fs, root, unused, snapshot.getFileName().toString());
    for (RegionInfo region : table.getRegionsToAdd()) {
      regions.add(HRegion.openHRegion(conf, fs, root, region, table.getTableDescriptor(), null));
    }
  }

  private String compact() throws IOException {
    Parallel.map(
        regions,
        region -> {
          region.compact(true);
          return region;
        });
    return regions.size() + " regions";
  }

  private void gatherFiles() throws IOException {
    for (HRegion region : regions) {
      for (HStore store : region.getStores()) {
        var folder =
            Files.createDirectories(out.resolve("files").resolve(store.getColumnFamilyName()));
        for (HStoreFile file : store.getStorefiles()) {
          Files.move(
              java.nio.file.Path.of(file.getPath().toUri().getPath()),
              folder.resolve(file.getPath().getName()));
        }
      }
    }
  }
}
