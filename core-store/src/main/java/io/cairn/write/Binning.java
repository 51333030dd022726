package io.cairn.write;

import io.cairn.cell.ByteString;
import io.cairn.cell.SplitPoints;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * How a write is divided. A <i>bin</i> is a key range that is small enough to sort in a processor's
 * cache, and lies within one region. A <i>task</i> writes a run of bins: whole regions where that
 * balances, and a part of one where the region is too large.
 *
 * @param tasks the keys at which the tasks' shares begin; each is also the start of a bin
 */
public record Binning(SplitPoints regions, SplitPoints bins, SplitPoints tasks)
    implements Serializable {
  private static final long BIN_BYTES = 2L << 20;
  private static final int MOST_BINS = 2048;
  private static final long LEAST_TASK_BYTES = 16L << 20;
  private static final long MOST_TASK_BYTES = 2L << 30;

  /** HBase loads at most 32 files into one family of a region. */
  private static final int MOST_TASKS_IN_REGION = 16;

  /** Plans for an engine that runs {@code slots} tasks at once. */
  public static Binning plan(SplitPoints regions, KeySample sample, int slots) {
    double bytes = sample.bytes();
    int rounds = (int) Math.ceil(bytes / MOST_TASK_BYTES / slots);
    int taskCount = (int) Math.max(1, Math.min(bytes / LEAST_TASK_BYTES, (double) rounds * slots));
    int binCount = (int) Math.max(Math.min(bytes / BIN_BYTES, MOST_BINS), 4.0 * taskCount);
    SplitPoints tasks = shares(regions, sample, taskCount);
    return new Binning(regions, regions.union(tasks).union(sample.evenSplits(binCount)), tasks);
  }

  /** Even shares, with each cut moved to a region's start if one is near. */
  private static SplitPoints shares(SplitPoints regions, KeySample sample, int taskCount) {
    SplitPoints even = sample.evenSplits(taskCount);
    SplitPoints pieces = regions.union(even);
    double[] rows = sample.rowsPerRange(pieces);
    double near = sample.rows() / taskCount / 8;
    int[] cutsInRegion = new int[regions.rangeCount()];
    List<ByteString> cuts = new ArrayList<>();
    for (ByteString cut : even.keys()) {
      int region = regions.indexOf(cut.view());
      int piece = pieces.indexOf(cut.view());
      ByteString start = regions.range(region).start();
      ByteString stop = regions.range(region).stop();
      if (pieces.range(piece - 1).start().equals(start) && rows[piece - 1] <= near) {
        cuts.add(start);
      } else if (pieces.range(piece).stop().equals(stop) && rows[piece] <= near) {
        cuts.add(stop);
      } else if (++cutsInRegion[region] < MOST_TASKS_IN_REGION) {
        cuts.add(cut);
      }
    }
    return SplitPoints.of(cuts);
  }

  public int taskCount() {
    return tasks.rangeCount();
  }

  /** The task of each bin. */
  public int[] tasksOfBins() {
    return bins.ranges().stream().mapToInt(bin -> tasks.indexOf(bin.start().view())).toArray();
  }
}
