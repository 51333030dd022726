package io.cairn.it.benchmark;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A folder for the inputs and outputs of loads, on the local disk or on HDFS. */
record Disk(FileSystem fs, Path folder) {
  static Disk local(Workspace workspace) throws IOException {
    return new Disk(
        FileSystem.getLocal(new Configuration()).getRaw(),
        new Path(workspace.scratch("loaded").toString()));
  }

  /** A local file or folder as it is, or else its copy. */
  Object input(java.nio.file.Path local) throws IOException {
    if (folder.toUri().getScheme() == null) {
      return local;
    }
    Path copy = new Path(folder, local.getFileName().toString());
    if (!fs.exists(copy)) {
      fs.copyFromLocalFile(new Path(local.toUri()), copy);
    }
    return copy;
  }

  Path output() {
    return new Path(folder, "output");
  }

  void clearOutput() throws IOException {
    fs.delete(output(), true);
  }
}
