package io.cairn.fs;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.cairn.error.CairnException;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Renames that throw if they fail, where Hadoop's return false or do something else. */
public final class Renames {
  private Renames() {}

  /** Gives a file or a folder a name that nobody else can have chosen. */
  public static void move(FileSystem fs, Path from, Path to) throws IOException {
    try {
      if (!fs.rename(from, to)) {
        throw new IOException(
            "cannot rename %s to %s".formatted(FileSystems.display(from), FileSystems.display(to)));
      }
    } catch (IOException e) {
      // A request can succeed and lose its answer.
      if (!hasMoved(fs, from, to)) {
        throw e;
      }
    }
  }

  /**
   * The same in one step, which is never a copy, to a name that a rival's folder may take first.
   */
  static void claim(FileSystem fs, Path from, Path to) throws IOException {
    if (FileSystems.isLocal(fs)) {
      Files.move(FileSystems.toLocal(fs, from), FileSystems.toLocal(fs, to), ATOMIC_MOVE);
      return;
    }
    move(fs, from, to);
    // Hadoop moves a folder into one that has appeared meanwhile, and calls that a success.
    Path nested = FileSystems.child(to, from.getName());
    if (fs.exists(nested)) {
      fs.rename(nested, from);
      throw occupied(to);
    }
  }

  static boolean hasMoved(FileSystem fs, Path from, Path to) throws IOException {
    return fs.exists(to) && !fs.exists(from);
  }

  static CairnException occupied(Path target) {
    return new CairnException(
        FileSystems.display(target)
            + " already exists; choose another folder, remove it, or have an export overwrite it");
  }
}
