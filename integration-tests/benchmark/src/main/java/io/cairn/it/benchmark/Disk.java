package io.cairn.it.benchmark;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.jspecify.annotations.Nullable;

/**
 * A folder for the inputs and outputs of both sides, on the local disk or on HDFS.
 *
 * @param cluster one name node and one data node in this JVM, which the sides reach over loopback
 */
record Disk(FileSystem fs, Path folder, @Nullable MiniDFSCluster cluster) implements Closeable {
  static Disk local(Workspace workspace) throws IOException {
    return new Disk(localFiles(), new Path(workspace.scratch("disk").toString()), null);
  }

  static Disk hdfs(Workspace workspace) throws IOException {
    MiniDFSCluster cluster =
        new MiniDFSCluster.Builder(new HdfsConfiguration(), workspace.scratch("hdfs").toFile())
            .build();
    return new Disk(cluster.getFileSystem(), new Path(cluster.getURI() + "/disk"), cluster);
  }

  boolean isLocal() {
    return cluster == null;
  }

  /** A local file or folder as it is, or else its copy. */
  Path input(java.nio.file.Path local) throws IOException {
    if (isLocal()) {
      return new Path(local.toString());
    }
    Path copy = new Path(folder, local.getFileName().toString());
    return fs.exists(copy) ? copy : copy(local, copy.getName());
  }

  /** The same for a snapshot, which needs the rest of HBase's root folder. */
  Path snapshot(java.nio.file.Path local) throws IOException {
    java.nio.file.Path home = ShapeSnapshot.root(local).resolve("..").normalize();
    return new Path(input(home), home.relativize(local).toString());
  }

  /** A copy that may be changed. It takes the place of an earlier one of that name. */
  Path copy(java.nio.file.Path local, String name) throws IOException {
    Path copy = scratch(name);
    FileUtil.copy(localFiles(), new Path(local.toUri()), fs, copy, false, fs.getConf());
    return copy;
  }

  /** A path at which there is nothing. */
  Path scratch(String name) throws IOException {
    Path path = new Path(folder, name);
    fs.delete(path, true);
    return path;
  }

  Path output() {
    return new Path(folder, "output");
  }

  void clearOutput() throws IOException {
    fs.delete(output(), true);
  }

  @Override
  public void close() {
    if (cluster != null) {
      cluster.close();
    }
  }

  private static FileSystem localFiles() throws IOException {
    return FileSystem.getLocal(new Configuration()).getRaw();
  }
}
