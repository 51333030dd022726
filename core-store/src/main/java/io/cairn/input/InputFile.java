package io.cairn.input;

import io.cairn.fs.FileSystems;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/** A file to load, with the values that the {@code name=value} folders above it give its rows. */
public record InputFile(Path path, long length, List<Partition> partitions)
    implements Serializable {

  public InputFile {
    partitions = List.copyOf(partitions);
  }

  /** The first of some files that is not empty, or else the very first. */
  public static InputFile firstWithBytes(List<InputFile> files) {
    return files.stream().filter(file -> file.length > 0).findFirst().orElse(files.get(0));
  }

  FSDataInputStream open(Configuration conf) throws IOException {
    return FileSystems.of(path, conf).open(path);
  }

  /** The file as messages name it. */
  @Override
  public String toString() {
    return FileSystems.display(path);
  }
}
