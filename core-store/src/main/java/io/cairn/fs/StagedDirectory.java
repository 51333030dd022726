package io.cairn.fs;

import io.cairn.error.CairnException;
import java.io.Closeable;
import java.io.IOException;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * An output folder that appears whole or not at all. It is filled under a hidden name beside its
 * target, and renamed by {@link #publish}; closing it before that deletes it.
 */
public final class StagedDirectory implements Closeable {
  private static final Pattern PARQUET_PART =
      Pattern.compile("part-[0-9_]{5,}(-[0-9a-f]{8})?\\.parquet");

  private enum Replaces {
    NOTHING,
    OUTPUT,
    ANYTHING
  }

  private final FileSystem fs;
  private final Path target;
  private final Path staging;
  private final Replaces replaces;

  private StagedDirectory(FileSystem fs, Path target, Replaces replaces) {
    this.fs = fs;
    this.target = fs.makeQualified(target);
    if (this.target.isRoot()) {
      throw new CairnException("the root of a file system cannot be an output folder");
    }
    this.staging = hiddenSibling(this.target, "staging");
    this.replaces = replaces;
  }

  /**
   * Begins a folder at {@code target}, which must be absent or an empty folder unless {@code
   * replace} is set. Only an earlier output can be replaced, and it stays as it is until {@link
   * #publish}.
   */
  public static StagedDirectory create(FileSystem fs, Path target, boolean replace)
      throws IOException {
    StagedDirectory staged =
        new StagedDirectory(fs, target, replace ? Replaces.OUTPUT : Replaces.NOTHING);
    if (replace) {
      staged.requireOwn();
    } else {
      staged.requireVacant();
    }
    DurableFiles.createDirectories(fs, staged.staging);
    return staged;
  }

  /** Begins a folder for scratch files, or to replace what the caller has found to be Cairn's. */
  public static StagedDirectory beside(FileSystem fs, Path target) throws IOException {
    StagedDirectory staged = new StagedDirectory(fs, target, Replaces.ANYTHING);
    DurableFiles.createDirectories(fs, staged.staging);
    return staged;
  }

  /** Where to write. */
  public Path path() {
    return staging;
  }

  /** Takes over a closed file of the same file system, under a name that may have slashes. */
  public void moveIn(Path file, String name) throws IOException {
    Path place = FileSystems.child(staging, name);
    DurableFiles.createDirectories(fs, place.getParent());
    Renames.claim(fs, file, place);
  }

  /** Gives the folder its real name. Its files must have been closed. */
  public void publish() throws IOException {
    if (FileSystems.isLocal(fs)) {
      syncTree(staging);
    }
    if (!fs.exists(target)) {
      Renames.claim(fs, staging, target);
    } else if (replaces != Replaces.NOTHING) {
      swap();
    } else {
      requireVacant();
      fs.delete(target, false);
      Renames.claim(fs, staging, target);
    }
    DurableFiles.syncDirectory(fs, target.getParent());
  }

  private void swap() throws IOException {
    if (replaces == Replaces.OUTPUT) {
      requireOwn();
    }
    Path old = hiddenSibling(target, "replaced");
    try {
      Renames.claim(fs, target, old);
      Renames.claim(fs, staging, target);
    } catch (IOException e) {
      if (Renames.hasMoved(fs, target, old)) {
        Renames.claim(fs, old, target);
      }
      throw e;
    }
    DurableFiles.syncDirectory(fs, target.getParent());
    FileSystems.delete(fs, old);
  }

  private void syncTree(Path directory) throws IOException {
    for (FileStatus entry : fs.listStatus(directory)) {
      if (entry.isDirectory()) {
        syncTree(entry.getPath());
      }
    }
    DurableFiles.syncDirectory(fs, directory);
  }

  private void requireVacant() throws IOException {
    if (fs.exists(target) && fs.listStatus(target).length > 0) {
      throw Renames.occupied(target);
    }
  }

  /** An output is Parquet files, or folders of HFiles, under the names that Cairn gives. */
  private void requireOwn() throws IOException {
    for (FileStatus entry : FileSystems.list(fs, target)) {
      boolean nested = entry.isDirectory();
      for (FileStatus file : nested ? fs.listStatus(entry.getPath()) : new FileStatus[] {entry}) {
        String name = file.getPath().getName();
        // Other tools mark a finished folder with an empty file, which holds nothing to lose.
        boolean mark = name.startsWith("_") && file.getLen() == 0;
        boolean own = nested ? FileIds.isId(name) : PARQUET_PART.matcher(name).matches();
        if (!file.isFile() || !(mark || own)) {
          throw new CairnException(
              "cannot replace %s: %s is not Cairn's output; remove it or choose another folder"
                  .formatted(FileSystems.display(target), FileSystems.display(file.getPath())));
        }
      }
    }
  }

  private static Path hiddenSibling(Path target, String purpose) {
    return FileSystems.child(target.getParent(), ".cairn-" + purpose + "-" + UUID.randomUUID());
  }

  @Override
  public void close() throws IOException {
    FileSystems.delete(fs, staging);
  }
}
