package io.cairn.it;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.MiniHBaseCluster;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.apache.hadoop.hbase.regionserver.HStore;
import org.apache.hadoop.hbase.util.CommonFSUtils;
import org.apache.hadoop.hbase.zookeeper.MiniZooKeeperCluster;

/**
 * A real HBase in this JVM: ZooKeeper, a master and one region server, on loopback and the local
 * file system. Its settings are in {@code hbase-site.xml}. Its files outlive it.
 */
public final class MiniHBase implements Closeable {
  private final Path home;
  private final Configuration conf = HBaseConfiguration.create();
  private final MiniZooKeeperCluster zooKeeper = new MiniZooKeeperCluster(conf);
  private final MiniHBaseCluster cluster;
  private final Connection connection;
  private final Admin admin;

  /** Starts a cluster that keeps everything under {@code home}. */
  public MiniHBase(Path home) throws IOException, InterruptedException {
    this(home, "file:" + home.toAbsolutePath());
  }

  /** The same with its tables under a URI, which may be of another file system. */
  public MiniHBase(Path home, String data) throws IOException, InterruptedException {
    this.home = home;
    conf.set(HConstants.HBASE_DIR, data + "/root");
    // On HDFS this gives the region server a client of its own, which it closes as it stops.
    FileSystem.setDefaultUri(conf, CommonFSUtils.getRootDirFileSystem(conf).getUri());
    conf.set("hbase.tmp.dir", home.resolve("tmp").toString());
    conf.set(HConstants.TEMPORARY_FS_DIRECTORY_KEY, data + "/staging");
    conf.setInt(HConstants.ZOOKEEPER_CLIENT_PORT, zooKeeper.startup(home.resolve("zk").toFile()));
    cluster = new MiniHBaseCluster(conf, 1);
    connection = ConnectionFactory.createConnection(conf);
    admin = connection.getAdmin();
  }

  /** The folder of a snapshot taken by the cluster that ran in {@code home}. */
  public static Path snapshotFolder(Path home, String name) {
    return home.resolve("root").resolve(HConstants.SNAPSHOT_DIR_NAME).resolve(name);
  }

  /** A copy of the settings that reach this cluster. */
  public Configuration configuration() {
    return new Configuration(conf);
  }

  public Admin admin() {
    return admin;
  }

  /** Makes a table whose one family, {@code d}, has HBase's default settings. */
  public TableName create(String name, byte[]... splits) throws IOException {
    TableName table = TableName.valueOf(name);
    admin.createTable(
        TableDescriptorBuilder.newBuilder(table)
            .setColumnFamily(ColumnFamilyDescriptorBuilder.of("d"))
            .build(),
        splits);
    return table;
  }

  public Table table(TableName name) throws IOException {
    return connection.getTable(name);
  }

  /** The table's open regions, in key order. */
  public List<HRegion> regions(TableName table) {
    return cluster.getRegions(table).stream()
        .sorted(Comparator.comparing(HRegion::getRegionInfo))
        .toList();
  }

  public void flush(TableName table) throws IOException {
    for (HRegion region : regions(table)) {
      region.flush(true);
    }
  }

  /** Rewrites each store of the region as one file, and archives the files that it replaces. */
  public static void majorCompact(HRegion region) throws IOException {
    region.compact(true);
    for (HStore store : region.getStores()) {
      store.closeAndArchiveCompactedFiles();
    }
  }

  public void majorCompact(TableName table) throws IOException {
    for (HRegion region : regions(table)) {
      majorCompact(region);
    }
  }

  /** Flushes the table, takes a snapshot of it, and returns the snapshot's folder. */
  public Path snapshot(TableName table, String name) throws IOException {
    admin.snapshot(name, table);
    return snapshotFolder(home, name);
  }

  @Override
  public void close() throws IOException {
    admin.close();
    connection.close();
    cluster.shutdown();
    cluster.waitUntilShutDown();
    zooKeeper.shutdown();
  }
}
