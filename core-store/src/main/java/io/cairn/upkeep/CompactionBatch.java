package io.cairn.upkeep;

import io.cairn.plan.Workers;
import io.cairn.table.Commit;
import io.cairn.table.CommitConflictException;
import io.cairn.table.NewFile;
import io.cairn.table.Rewrite;
import io.cairn.table.Slices;
import io.cairn.table.Staging;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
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
  private final Staging staging;

  CompactionBatch(TableLog log, TableVersion read) {
    this.log = log;
    this.read = read;
    this.staging = new Staging(log, read);
  }

  /** Where the compactions are to write. */
  Path folder() {
    return staging.folder();
  }

  Outcome run(List<Compaction> compactions, Workers workers, Configuration conf)
      throws IOException {
    staging.begin();
    List<Rewrite> made = workers.run(compactions, staging.scratch(), conf);
    List<Rewrite> fitting = fitting(made);
    staging.place(outputsOf(fitting));
    while (!fitting.isEmpty()) {
      try {
        TableVersion version = staging.commit(Commit.compact(read, fitting), outputsOf(fitting));
        List<Rewrite> refused = new ArrayList<>(made);
        refused.removeAll(new HashSet<>(fitting));
        return new Outcome(version, fitting, refused);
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

  private static List<NewFile> outputsOf(List<Rewrite> rewrites) {
    return rewrites.stream().flatMap(rewrite -> rewrite.outputs().stream()).toList();
  }

  @Override
  public void close() throws IOException {
    staging.close();
  }
}
