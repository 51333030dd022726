package io.cairn.hbase;

import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.fs.FileSystems;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Errors for a path that holds no source. They say what is there, and what to name instead. */
public final class Misdirections {
  private Misdirections() {}

  /** For a path with nothing at it. */
  public static CairnException absent(FileSystem fs, Path path) throws IOException {
    Path parent = path.getParent();
    String error = FileSystems.display(path) + " does not exist";
    if (parent != null && parent.getName().equals(Snapshot.SNAPSHOTS) && fs.exists(parent)) {
      List<String> snapshots =
          namesIn(fs, parent).stream().filter(name -> !name.startsWith(".")).toList();
      error += ": " + Names.unknown("snapshot", path.getName(), snapshots).getMessage();
    }
    return new CairnException(error);
  }

  /** For a path with something else at it. */
  public static CairnException other(FileSystem fs, Path path) throws IOException {
    return new CairnException(
        "%s is not a Cairn table, an HBase snapshot or a folder of FAMILY/HFILE%s"
            .formatted(FileSystems.display(path), advice(fs, path)));
  }

  private static String advice(FileSystem fs, Path path) throws IOException {
    List<String> names = namesIn(fs, path);
    if (names.contains(Snapshot.SNAPSHOTS)) {
      return ". It is HBase's root: name a folder in its " + Snapshot.SNAPSHOTS;
    } else if (names.contains(".tabledesc") || names.contains(".regioninfo")) {
      return ". It is HBase's own folder: take a snapshot, and name ROOT/%s/NAME"
          .formatted(Snapshot.SNAPSHOTS);
    } else if (names.stream().anyMatch(name -> name.matches(".*\\.(csv|tsv|jsonl?|parquet)"))) {
      return ". To make a table of it, use cairn import";
    }
    return "";
  }

  /** A file lists as itself. */
  private static List<String> namesIn(FileSystem fs, Path path) throws IOException {
    return Stream.of(FileSystems.list(fs, path)).map(entry -> entry.getPath().getName()).toList();
  }
}
