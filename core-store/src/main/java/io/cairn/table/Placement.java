package io.cairn.table;

import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.fs.UnknownOutcomeException;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** Moves finished files into a table for a commit. Closing it deletes those that none has taken. */
public final class Placement implements Closeable {
  private final TableLog log;
  private final Set<Path> folders = new HashSet<>();
  private final List<Path> uncommitted = new ArrayList<>();

  public Placement(TableLog log) {
    this.log = log;
  }

  /** Moves a file or a folder. */
  public void move(Path from, Path to) throws IOException {
    if (folders.add(to.getParent())) {
      DurableFiles.createDirectories(log.fs(), to.getParent());
    }
    uncommitted.add(to);
    if (!log.fs().rename(from, to)) {
      throw new IOException(
          "cannot move %s to %s".formatted(FileSystems.display(from), FileSystems.display(to)));
    }
  }

  /** Makes the moves durable, and commits. The files stay if the commit may have happened. */
  public TableVersion commit(Commit commit) throws IOException {
    for (Path folder : folders) {
      DurableFiles.syncDirectory(log.fs(), folder);
    }
    try {
      TableVersion version = log.commit(commit);
      uncommitted.clear();
      return version;
    } catch (UnknownOutcomeException e) {
      uncommitted.clear();
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    for (Path path : uncommitted) {
      log.fs().delete(path, true);
    }
  }
}
