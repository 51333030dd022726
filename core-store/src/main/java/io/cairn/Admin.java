package io.cairn;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.mirror.MirrorRefresh;
import io.cairn.plan.Workers;
import io.cairn.replica.Replicator;
import io.cairn.table.CommitInfo;
import io.cairn.table.TableLog;
import io.cairn.upkeep.Compacted;
import io.cairn.upkeep.Indexing;
import io.cairn.upkeep.Occasion;
import io.cairn.upkeep.Upkeep;
import io.cairn.upkeep.Vacuum;
import io.cairn.upkeep.Vacuumed;
import io.cairn.upkeep.Versions;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Looks after one table, as the commands of the same names do. A call works on all the cores of
 * this process, beside any reader or writer, and returns when it is done. Threads may share it.
 *
 * <pre>{@code
 * Admin calls = Cairn.admin("/data/calls", conf);
 * calls.majorCompact();
 * calls.vacuum();
 * }</pre>
 */
public final class Admin {
  private final TableLog log;
  private final Configuration conf;

  Admin(TableLog log, Configuration conf) {
    this.log = log;
    this.conf = conf;
  }

  /**
   * Merges files in each region where that is worth while, and splits regions that are too large.
   */
  public Compacted compact() throws IOException {
    return Upkeep.of(log, conf).runDue(KeyRanges.ALL, Occasion.MINOR);
  }

  /** Rewrites all the files of each region, without what no read returns. */
  public Compacted majorCompact() throws IOException {
    return Upkeep.of(log, conf).runDue(KeyRanges.ALL, Occasion.MAJOR);
  }

  /** Begins a region at each of the keys. No data moves. */
  public void split(SplitPoints keys) throws IOException {
    Upkeep.of(log, conf).split(keys);
  }

  /** Makes one region of all those that have any key of the range. No data moves. */
  public void mergeRegions(KeyRange keys) throws IOException {
    Upkeep.of(log, conf).merge(keys);
  }

  /** Ends the versions that have outlived the table's retention, and deletes what nothing needs. */
  public Vacuumed vacuum() throws IOException {
    return new Vacuum(log).run();
  }

  /** The same with another retention. A reader of a version that this ends may fail. */
  public Vacuumed vacuum(Duration retention) throws IOException {
    return new Vacuum(log, retention, null).run();
  }

  /** Every commit whose version can still be read, oldest first. */
  public List<CommitInfo> history() throws IOException {
    return log.history();
  }

  /** Names the newest version, which vacuum keeps from now on, and returns its number. */
  public long tag(String name) throws IOException {
    return new Versions(log).tag(name, null);
  }

  /** The same for a version that is given by its number or by another tag. */
  public long tag(String name, String version) throws IOException {
    return new Versions(log).tag(name, version);
  }

  /** Removes a tag. */
  public void untag(String name) throws IOException {
    new Versions(log).untag(name);
  }

  /**
   * Makes a new version with the rows, settings and regions of an earlier one, which is given by
   * its number or by a tag. Writes that have not been flushed are discarded.
   */
  public void restore(String version) throws IOException {
    new Versions(log).restore(version);
  }

  /** Gives these columns an index, and builds all the table's indexes for files that lack them. */
  public void addIndex(String... columns) throws IOException {
    Indexing.of(log, conf).add(List.of(columns));
  }

  /** Ends these columns' indexes. Vacuum deletes their files. */
  public void dropIndex(String... columns) throws IOException {
    Indexing.of(log, conf).drop(List.of(columns));
  }

  /** Makes the table's Parquet copy, or brings it up to date. */
  public void mirror() throws IOException {
    MirrorRefresh.run(log, KeyRanges.ALL, Workers.THREADS, conf);
  }

  /** Ends the Parquet copy. Vacuum deletes its files. */
  public void dropMirror() throws IOException {
    MirrorRefresh.drop(log);
  }

  /** Makes a read-only replica in an absent or empty folder, or brings one up to date. */
  public void replicateTo(String path) throws IOException {
    try (Replicator replicator = Replicator.open(log, Cairn.table(path, conf))) {
      replicator.catchUp();
    }
  }

  /** Makes this replica a table that can be written. That cannot be undone. */
  public void promote() throws IOException {
    Replicator.promote(log);
  }
}
