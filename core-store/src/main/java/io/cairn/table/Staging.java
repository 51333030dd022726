package io.cairn.table;

import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.fs.UnknownOutcomeException;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * A job's new files on their way into a table. Closing deletes the job's folder, and those files
 * that it has moved but that no version can have.
 */
public final class Staging implements Closeable {
  private final TableLog log;
  private final Job job;
  private final Set<Path> uncommitted = new HashSet<>();

  /** The job has yet to {@link #begin}. */
  public Staging(TableLog log, TableVersion read) {
    this.log = log;
    this.job = Job.in(log.layout(), read.number());
  }

  public Job job() {
    return job;
  }

  public void begin() throws IOException {
    job.begin(log.fs());
  }

  /** Where to write, as {@code FAMILY/NAME}. */
  public Path folder() {
    return FileSystems.child(job.folder(), "files");
  }

  /** Moves finished files to their places, durably. */
  public void place(List<NewFile> files) throws IOException {
    Set<Path> folders = new HashSet<>();
    for (NewFile file : files) {
      for (String name : file.names()) {
        Path from = FileSystems.child(FileSystems.child(folder(), file.family()), name);
        Path to = log.layout().dataFile(file.family(), name);
        if (folders.add(to.getParent())) {
          DurableFiles.createDirectories(log.fs(), to.getParent());
        }
        uncommitted.add(to);
        if (!log.fs().rename(from, to)) {
          throw new IOException("cannot move a new file to " + FileSystems.display(to));
        }
      }
    }
    for (Path folder : folders) {
      DurableFiles.syncDirectory(log.fs(), folder);
    }
  }

  /** Commits a change that names these of the placed files. */
  public TableVersion commit(Commit commit, List<NewFile> files) throws IOException {
    try {
      TableVersion version = log.commit(commit.by(job));
      keep(files);
      return version;
    } catch (UnknownOutcomeException e) {
      keep(files);
      throw e;
    }
  }

  private void keep(List<NewFile> files) {
    for (NewFile file : files) {
      log.layout().dataFiles(file.family(), file.names()).forEach(uncommitted::remove);
    }
  }

  @Override
  public void close() throws IOException {
    for (Path path : uncommitted) {
      log.fs().delete(path, false);
    }
    log.fs().delete(job.folder(), true);
  }
}
