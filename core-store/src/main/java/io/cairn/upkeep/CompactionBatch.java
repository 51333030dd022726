package io.cairn.upkeep;

import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.fs.UnknownOutcomeException;
import io.cairn.plan.Workers;
import io.cairn.table.Commit;
import io.cairn.table.CommitConflictException;
import io.cairn.table.Job;
import io.cairn.table.NewFile;
import io.cairn.table.Rewrite;
import io.cairn.table.Slices;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import io.cairn.write.RegionWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Runs compactions of one version together, and commits as one those that still fit. */
final class CompactionBatch implements Closeable {
  /**
   * @param version the one that holds the committed rewrites
   */
  record Outcome(TableVersion version, List<Rewrite> committed, List<Rewrite> refused) {}

  private final TableLog log;
  private final TableVersion read;
  private final Job job;

  /** What has left the job's folder, but belongs to no version. */
  private final Set<Path> uncommitted = new HashSet<>();

  CompactionBatch(TableLog log, TableVersion read) {
    this.log = log;
    this.read = read;
    this.job = Job.in(log.layout(), read.number());
  }

  /** Where the compactions are to write. */
  Path folder() {
    return FileSystems.child(job.folder(), "files");
  }

  Outcome run(List<Compaction> compactions, Workers workers, Configuration conf)
      throws IOException {
    job.begin(log.fs());
    List<Rewrite> made = workers.run(compactions, FileSystems.child(job.folder(), "work"), conf);
    List<Rewrite> fitting = fitting(made);
    place(fitting);
    while (!fitting.isEmpty()) {
      try {
        TableVersion version = log.commit(Commit.compact(read, fitting).by(job));
        keep(fitting);
        List<Rewrite> refused = new ArrayList<>(made);
        refused.removeAll(new HashSet<>(fitting));
        return new Outcome(version, fitting, refused);
      } catch (UnknownOutcomeException e) {
        keep(fitting);
        throw e;
      } catch (CommitConflictException e) {
        // If all still fit, the conflict is with the table as a whole.
        List<Rewrite> left = fitting(fitting);
        fitting = left.size() < fitting.size() ? left : List.of();
      }
    }
    return new Outcome(log.latest(), List.of(), made);
  }

  private List<Rewrite> fitting(List<Rewrite> rewrites) throws IOException {
    Slices live = log.latest().slices();
    return rewrites.stream().filter(rewrite -> rewrite.fits(live)).toList();
  }

  private void place(List<Rewrite> rewrites) throws IOException {
    Set<Path> folders = new HashSet<>();
    for (NewFile file : outputsOf(rewrites)) {
      for (String name : file.names()) {
        Path to = log.layout().dataFile(file.family(), name);
        if (folders.add(to.getParent())) {
          DurableFiles.createDirectories(log.fs(), to.getParent());
        }
        uncommitted.add(to);
        if (!log.fs().rename(RegionWriter.path(folder(), file.family(), name), to)) {
          throw new IOException("cannot move a compacted file to " + FileSystems.display(to));
        }
      }
    }
    for (Path folder : folders) {
      DurableFiles.syncDirectory(log.fs(), folder);
    }
  }

  private void keep(List<Rewrite> rewrites) {
    for (NewFile file : outputsOf(rewrites)) {
      log.layout().dataFiles(file.family(), file.names()).forEach(uncommitted::remove);
    }
  }

  private static List<NewFile> outputsOf(List<Rewrite> rewrites) {
    return rewrites.stream().flatMap(rewrite -> rewrite.outputs().stream()).toList();
  }

  @Override
  public void close() throws IOException {
    for (Path path : uncommitted) {
      log.fs().delete(path, false);
    }
    log.fs().delete(job.folder(), true);
  }
}
