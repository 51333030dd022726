package io.cairn.table;

import io.cairn.cell.SplitPoints;
import io.cairn.log.LogState;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/**
 * The whole state of a table after one commit. Versions are numbered from 1.
 *
 * @param regions guide writers only: what a read returns depends on the slices alone
 * @param lastStamp the latest timestamp that Cairn, not a user, has given to any bulk write
 * @param epochs the newest epoch that each stream has committed, by the stream's id
 */
public record TableVersion(
    CommitInfo commit,
    Lineage lineage,
    TableDescriptor descriptor,
    SplitPoints regions,
    Slices slices,
    long lastStamp,
    Map<String, Long> epochs,
    Mirror mirror,
    LogState log) {
  public TableVersion {
    epochs = Map.copyOf(epochs);
  }

  public long number() {
    return commit.version();
  }

  /** The timestamp for a write that begins now: it wins over all before, whatever the clock did. */
  public long nextStamp(long nowMillis) {
    return Math.max(nowMillis, Math.max(lastStamp, log.lastStamp()) + 1);
  }

  public boolean isOfSameTable(TableVersion other) {
    return lineage.tableId().equals(other.lineage.tableId());
  }

  /** This version as a reader sees it: with its log pinned, or without it. */
  public TableVersion withLog(LogState seen) {
    return new TableVersion(
        commit, lineage, descriptor, regions, slices, lastStamp, epochs, mirror, seen);
  }

  /** The same rows and settings as the version of another commit. */
  public TableVersion as(CommitInfo other, Lineage descent) {
    return new TableVersion(
        other, descent, descriptor, regions, slices, lastStamp, epochs, mirror, log);
  }

  /** Every file that this version needs, which vacuum keeps for as long as the version. */
  public List<Path> files(TableLayout table) {
    return Delta.checkpoint(this, "").files(table);
  }

  public boolean hasEpoch(String stream, long epoch) {
    return epochs.getOrDefault(stream, Long.MIN_VALUE) >= epoch;
  }
}
