package io.cairn.it.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The HFiles in one of HBase's root folders, which has one table. */
final class StoreFiles {
  private StoreFiles() {}

  static List<Path> under(FileSystem fs, Path root, Shape shape) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String family : shape.families()) {
      for (FileStatus file : fs.globStatus(new Path(root, "data/*/*/*/" + family + "/[!.]*"))) {
        files.add(file.getPath());
      }
    }
    return files;
  }

  /** Moves them into a folder that is laid out for a bulk load. */
  static Path gather(Disk disk, Path root, Shape shape) throws IOException {
    Path all = disk.scratch("store-files");
    for (Path file : under(disk.fs(), root, shape)) {
      Path family = new Path(all, file.getParent().getName());
      if (!disk.fs().mkdirs(family) || !disk.fs().rename(file, new Path(family, file.getName()))) {
        throw new IOException("cannot move " + file);
      }
    }
    return all;
  }
}
