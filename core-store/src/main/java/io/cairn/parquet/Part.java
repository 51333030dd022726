package io.cairn.parquet;

import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSplit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** One file of an export, and the neighbouring splits that one thread writes into it. */
record Part(Path file, List<ScanSplit> splits) {
  // Sizes here are those of the HFiles that are read.
  private static final long SMALLEST = 4L << 20;
  private static final long LARGEST = 512L << 20;

  /** Splits this much finer than the parts let the parts come out even. */
  private static final int SPLITS_PER_PART = 16;

  /** Shares a scan among the fewest even parts that keep every core busy; at least one. */
  static List<Part> share(ScanPlan plan, Path folder, Configuration conf) throws IOException {
    int cores = Runtime.getRuntime().availableProcessors();
    long rounds = plan.bytes() / (LARGEST * cores) + 1;
    int count = Math.toIntExact(Math.max(1, Math.min(rounds * cores, plan.bytes() / SMALLEST)));
    if (count == 1) {
      return List.of(new Part(name(folder, 0, 1), List.of(plan.whole())));
    }
    List<ScanSplit> splits = plan.splitsOfSize(conf, plan.bytes() / count / SPLITS_PER_PART);
    long share = splits.stream().mapToLong(ScanSplit::bytes).sum() / count + 1;
    List<Part> parts = new ArrayList<>();
    int first = 0;
    long bytes = 0;
    for (int i = 0; i < splits.size(); i++) {
      long size = splits.get(i).bytes();
      if (i > first && bytes + size / 2 >= share * (parts.size() + 1)) {
        parts.add(new Part(name(folder, parts.size(), count), splits.subList(first, i)));
        first = i;
      }
      bytes += size;
    }
    parts.add(new Part(name(folder, parts.size(), count), splits.subList(first, splits.size())));
    return parts;
  }

  private static Path name(Path folder, int index, int count) {
    int digits = Math.max(5, Integer.toString(count).length());
    return new Path(folder, String.format(Locale.ROOT, "part-%0" + digits + "d.parquet", index));
  }
}
