package io.cairn.input;

import io.cairn.fs.FileSystems;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file to load, with the values that the {@code name=value} folders above it give its rows. */
public record InputFile(Path path, long length, List<Partition> partitions)
    implements Serializable {

  /** One folder of a Hive layout. */
  public record Partition(String folder, String name, @Nullable String value)
      implements Serializable {}

  public InputFile {
    partitions = List.copyOf(partitions);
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
