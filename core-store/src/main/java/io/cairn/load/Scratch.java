package io.cairn.load;

import io.cairn.fs.AtomicFiles;
import io.cairn.fs.FileSystems;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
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
  private static final ObjectInputFilter OWN_CLASSES =
      ObjectInputFilter.Config.createFilter(
          "io.cairn.**;java.lang.**;java.util.**;java.time.*;java.net.URI;"
              + Path.class.getName()
              + ";!*");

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
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    AtomicFiles.createIfAbsent(fs, path(name), bytes.toByteArray());
  }

  public <T> T read(String name, Class<T> type) throws IOException {
    try (ObjectInputStream in =
        new ObjectInputStream(new BufferedInputStream(fs.open(path(name))))) {
      in.setObjectInputFilter(OWN_CLASSES);
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException(path(name) + " was written by another release of Cairn", e);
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
