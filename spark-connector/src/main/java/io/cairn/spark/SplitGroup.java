package io.cairn.spark;

import io.cairn.plan.ScanSplit;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.connector.read.InputPartition;

/** The work of one task: neighbouring splits in key order, so that small regions share a task. */
record SplitGroup(List<ScanSplit> splits) implements InputPartition {
  /** Opening a file takes about as long as reading this many bytes. */
  private static final long OPEN_COST = 256 << 10;

  private static final long LEAST_COST = 1 << 20;
  private static final long GREATEST_COST = 128 << 20;

  /** The cost of a task that gives each core about two of them. */
  static long fairCost(List<ScanSplit> splits, int cores) {
    long total = splits.stream().mapToLong(SplitGroup::cost).sum();
    return Math.max(LEAST_COST, Math.min(GREATEST_COST, total / (2L * cores)));
  }

  /** Groups splits so that each group's cost is as near to the target as whole splits allow. */
  static List<SplitGroup> pack(List<ScanSplit> splits, long targetCost) {
    List<SplitGroup> groups = new ArrayList<>();
    int first = 0;
    long cost = 0;
    for (int i = 0; i < splits.size(); i++) {
      cost += cost(splits.get(i));
      if (i + 1 == splits.size() || cost + cost(splits.get(i + 1)) / 2 > targetCost) {
        groups.add(new SplitGroup(List.copyOf(splits.subList(first, i + 1))));
        first = i + 1;
        cost = 0;
      }
    }
    return groups;
  }

  private static long cost(ScanSplit split) {
    return split.bytes() + OPEN_COST * split.files().size();
  }
}
