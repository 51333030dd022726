package io.cairn.load;

import io.cairn.fs.AtomicFiles;
import io.cairn.fs.FileSystems;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The folder through which the driver and the tasks of one run talk. Of several attempts at a task
 * the first to post its report counts, whichever of them the engine lets commit.
 */
public record Scratch(FileSystem fs, Path root) {
  public static Scratch at(Path root, Configuration conf) throws IOException {
    return new Scratch(FileSystems.of(root, conf), root);
  }

  /** A name that no other attempt uses. */
  public static String uniqueName() {
    return UUID.randomUUID().toString();
  }

  public Path path(String name) {
    return new Path(root, name);
  }

  /** Leaves a value under a name, unless one is there. */
  public void post(String name, Serializable value) throws IOException {
    AtomicFiles.createIfAbsent(fs, path(name), Serialized.write(value));
  }

  public <T> T read(String name, Class<T> type) throws IOException {
    try (InputStream in = fs.open(path(name))) {
      return Serialized.read(in.readAllBytes(), type);
    }
  }

  /** The names of the values that were posted as {@code folder/NAME}. */
  public List<String> list(String folder) throws IOException {
    try {
      return Arrays.stream(fs.listStatus(path(folder)))
          .map(entry -> entry.getPath().getName())
          .filter(name -> !name.startsWith("."))
          .sorted()
          .toList();
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }
}
