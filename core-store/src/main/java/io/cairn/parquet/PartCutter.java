package io.cairn.parquet;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.SplitPoints;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Shares out the keys that an export has to write. */
final class PartCutter {
  // Sizes here are those of the HFiles that are read.
  private static final long SMALLEST = 4L << 20;
  private static final long SMALLEST_REGION = 1L << 20;

  /** A job writes about this many files at most, of which only the last is short. */
  private static final int MOST_FILES_IN_JOB = 4;

  private PartCutter() {}

  /**
   * Keys that cut the key space into the kept ranges, and a range for each job.
   *
   * @param plan a scan of the keys that are not kept
   * @param kept the bounds of the kept ranges
   */
  static SplitPoints cut(
      ScanPlan plan, SplitPoints kept, Output output, Workers workers, Configuration conf)
      throws IOException {
    long share = plan.bytes() / (2L * workers.slots((double) plan.bytes()));
    boolean sized = output.fileBytes() != Output.DEFAULT_FILE_BYTES;
    long jobBytes =
        Math.max(
            sized ? 2 * output.fileBytes() : SMALLEST,
            Math.min(share, MOST_FILES_IN_JOB * output.fileBytes()));
    // A file that holds one region is all that the next incremental export rewrites for it.
    long leastBytes = output.incremental() ? 0 : sized ? output.fileBytes() : SMALLEST_REGION;
    List<ByteString> cuts = new ArrayList<>(kept.keys());
    int gap = -1;
    long bytes = 0;
    for (ScanSplit piece : plan.splitsOfSize(conf, jobBytes)) {
      List<KeyRange> ranges = piece.keys().ranges();
      ByteString start = ranges.get(0).start();
      if (kept.indexOf(start.view()) != gap) {
        bytes = 0;
      } else if (bytes >= leastBytes) {
        cuts.add(start);
        bytes = 0;
      }
      gap = kept.indexOf(ranges.get(ranges.size() - 1).start().view());
      bytes += piece.bytes();
    }
    return SplitPoints.of(cuts);
  }
}
