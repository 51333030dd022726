package io.cairn.table;

import java.util.ArrayList;
import org.apache.hadoop.fs.Path;
import io.cairn.cell.SplitPoints;
import java.util.List;
import java.util.Map;

/**
 * The whole state of a table after one commit. Versions are numbered from 1.
 *
 * @param regions guide writers only: what a read returns depends on the slices alone
 * @param lastStamp the latest timestamp that Cairn, not a user, has given to any write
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
    Mirror mirror) {
  public TableVersion {
    epochs = Map.copyOf(epochs);
  }

  public long number() {
    return commit.version();
  }

  /** The timestamp for a write that begins now: it wins over all before, whatever the clock did. */
  public long nextStamp(long nowMillis) {
    return Math.max(nowMillis, lastStamp + 1);
  }

  /** Every file that this version needs, which vacuum keeps for as long as the version. */
  public List<Path> files(TableLayout table) {
    List<Path> files = new ArrayList<>(mirror.files(table));
    slices.forEach(
        slice -> files.addAll(table.dataFiles(slice.file().family(), slice.file().names())));
    return files;
  }

  public boolean hasEpoch(String stream, long epoch) {
    return epochs.getOrDefault(stream, Long.MIN_VALUE) >= epoch;
  }
}
