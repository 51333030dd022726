package io.cairn.table;

import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.fs.Renames;
import io.cairn.fs.UnknownOutcomeException;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.slf4j.LoggerFactory;

/**
 * A job's new files on their way into a table. Closing deletes the job's folder, and those files
 * that it has moved but that no version can have.
 */
public final class Staging implements Closeable {
  private final TableLog log;
  private final Job job;
  private final Set<Path> uncommitted = new HashSet<>();
  private final Set<Path> unsynced = new HashSet<>();

  /** The job has yet to {@link #begin}. */
  public Staging(TableLog log, TableVersion read) {
    this(log, read.number());
  }

  /** The same for a version's number, which is zero if there is no table yet. */
  public Staging(TableLog log, long read) {
    this.log = log;
    this.job = Job.in(log.layout(), read);
  }

  public Job job() {
    return job;
  }

  public void begin() throws IOException {
    log.replica().refuseChange();
    job.begin(log.fs());
  }

  /** Where to write, as {@code FAMILY/NAME}. */
  public Path folder() {
    return FileSystems.child(job.folder(), "files");
  }

  /** A folder for the workers' own files. */
  public Path scratch() {
    return FileSystems.child(job.folder(), "work");
  }

  /** Moves finished files to their places, durably. */
  public void place(List<NewFile> files) throws IOException {
    for (NewFile file : files) {
      for (String name : file.names()) {
        Path from = FileSystems.child(FileSystems.child(folder(), file.family()), name);
        move(from, log.layout().dataFile(file.family(), name));
      }
    }
    sync();
  }

  /** Moves any file or folder into the table. The commit makes that durable. */
  public void move(Path from, Path to) throws IOException {
    if (unsynced.add(to.getParent())) {
      DurableFiles.createDirectories(log.fs(), to.getParent());
    }
    uncommitted.add(to);
    Renames.move(log.fs(), from, to);
  }

  private void sync() throws IOException {
    for (Path folder : unsynced) {
      DurableFiles.syncDirectory(log.fs(), folder);
    }
    unsynced.clear();
  }

  /** Commits a change that names all that has been moved. */
  public TableVersion commit(Commit commit) throws IOException {
    return commit(commit, uncommitted::clear);
  }

  /** Commits a change that names these of the placed files. */
  public TableVersion commit(Commit commit, List<NewFile> files) throws IOException {
    return commit(commit, () -> keep(files));
  }

  private TableVersion commit(Commit commit, Runnable keep) throws IOException {
    sync();
    try {
      TableVersion version = log.commit(commit.by(job));
      keep.run();
      return version;
    } catch (UnknownOutcomeException e) {
      keep.run();
      throw e;
    }
  }

  private void keep(List<NewFile> files) {
    for (NewFile file : files) {
      log.layout().dataFiles(file.family(), file.names()).forEach(uncommitted::remove);
    }
  }

  /** Never fails, or a job that has committed would seem not to have. Vacuum takes what is left. */
  @Override
  public void close() {
    try {
      for (Path path : uncommitted) {
        log.fs().delete(path, true);
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(Staging.class).warn("Cannot delete the files of {}", job.folder(), e);
    }
    job.end(log.fs());
  }
}
