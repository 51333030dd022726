package io.cairn.fs;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Closing a file on HDFS mostly finds the name node a moment behind, and the client then sleeps for
 * 400 ms: minutes, for a task with many files.
 */
public final class QuickClose {
  /** Pauses that start short, and add up to as long. */
  public static final Map<String, String> SETTINGS =
      Map.of(
          "dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "4",
          "dfs.client.block.write.locateFollowingBlock.retries", "12");

  /** A second client could not stand in for a file system that wraps or extends this one. */
  private static final String HDFS_CLIENT = "org.apache.hadoop.hdfs.DistributedFileSystem";

  private QuickClose() {}

  /**
   * Creates a file that must not exist yet. A process shares its HDFS client, which has read its
   * settings long ago; so unless these were given, the file gets a client of its own.
   */
  public static FSDataOutputStream create(FileSystem fs, Path path) throws IOException {
    if (!fs.getClass().getName().equals(HDFS_CLIENT)
        || SETTINGS.keySet().stream().anyMatch(key -> FileSystems.isGiven(fs.getConf(), key))) {
      return fs.create(path, false);
    }
    return withOwnClient(fs, SETTINGS, client -> client.create(fs.makeQualified(path), false));
  }

  /**
   * Adds to a file. By default HDFS refuses that if it has fewer data nodes than the file should
   * have copies, though it would create the file.
   */
  static FSDataOutputStream append(FileSystem fs, Path path) throws IOException {
    if (!"hdfs".equals(fs.getUri().getScheme())) {
      return fs.append(path);
    }
    Map<String, String> settings = new HashMap<>(SETTINGS);
    settings.put("dfs.client.block.write.replace-datanode-on-failure.best-effort", "true");
    settings.keySet().removeIf(key -> FileSystems.isGiven(fs.getConf(), key));
    return withOwnClient(fs, settings, client -> client.append(fs.makeQualified(path)));
  }

  private static FSDataOutputStream withOwnClient(
      FileSystem fs,
      Map<String, String> settings,
      Parallel.Work<FileSystem, FSDataOutputStream> open)
      throws IOException {
    Configuration conf = new Configuration(fs.getConf());
    settings.forEach(conf::set);
    FileSystem client = Clients.another(fs, conf);
    try {
      return new FSDataOutputStream(open.apply(client), null) {
        @Override
        public void close() throws IOException {
          try (client) {
            super.close();
          }
        }
      };
    } catch (IOException | RuntimeException e) {
      client.close();
      throw e;
    }
  }
}
