package io.cairn.spark.read;

import io.cairn.mirror.MirrorSplit;
import io.cairn.plan.Locality;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Split;
import io.cairn.spark.engine.Io;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.read.InputPartition;

/** The work of one task: neighbouring splits in key order, so that small regions share a task. */
public record SplitGroup(List<Split> splits, RowLimit limit, List<String> hosts)
    implements InputPartition {
  static final SplitGroup EMPTY = new SplitGroup(List.of(), RowLimit.NONE, List.of());

  /** Opening a file takes about as long as reading this many bytes. */
  private static final long OPEN_COST = 256 << 10;

  private static final long LEAST_COST = 1 << 20;
  private static final long GREATEST_COST = 128 << 20;

  /** Shares out what a request reads of HFiles, and of the mirror. */
  static List<SplitGroup> plan(ScanRequest request, ScanPlan plan, List<MirrorSplit> mirrored) {
    if (request.limit().isFew()) {
      List<Split> regions = inKeyOrder(plan.regionSplits(), mirrored);
      return regions.isEmpty()
          ? List.of()
          : List.of(new SplitGroup(regions, request.limit(), List.of()));
    }
    return Io.call(() -> share(request, plan, mirrored));
  }

  private static List<SplitGroup> share(
      ScanRequest request, ScanPlan plan, List<MirrorSplit> mirrored) throws IOException {
    Configuration conf = request.table().conf();
    Optional<Long> size = request.splitBytes();
    int cores = SparkSession.active().sparkContext().defaultParallelism();
    List<Split> splits =
        inKeyOrder(
            size.isPresent() ? plan.splitsOfSize(conf, size.get()) : plan.splits(conf, cores),
            mirrored);
    Locality locality = new Locality(splits, conf);
    return pack(splits, size.orElseGet(() -> fairCost(splits, cores))).stream()
        .map(group -> new SplitGroup(group, request.limit(), locality.hostsOf(group)))
        .toList();
  }

  public static List<Split> inKeyOrder(List<ScanSplit> plain, List<MirrorSplit> mirrored) {
    return Stream.<Split>concat(plain.stream(), mirrored.stream())
        .sorted(Comparator.comparing(split -> split.keys().span().start()))
        .toList();
  }

  /** The cost of a task that gives each core about two of them. */
  private static long fairCost(List<Split> splits, int cores) {
    long total = splits.stream().mapToLong(SplitGroup::cost).sum();
    return Math.max(LEAST_COST, Math.min(GREATEST_COST, total / (2L * cores)));
  }

  /** Groups splits so that each group's cost is as near to the target as whole splits allow. */
  private static List<List<Split>> pack(List<Split> splits, long targetCost) {
    List<List<Split>> groups = new ArrayList<>();
    int first = 0;
    long cost = 0;
    for (int i = 0; i < splits.size(); i++) {
      cost += cost(splits.get(i));
      if (i + 1 == splits.size() || cost + cost(splits.get(i + 1)) / 2 > targetCost) {
        groups.add(List.copyOf(splits.subList(first, i + 1)));
        first = i + 1;
        cost = 0;
      }
    }
    return groups;
  }

  private static long cost(Split split) {
    return split.bytes() + OPEN_COST * split.files().size();
  }

  @Override
  public String[] preferredLocations() {
    return hosts.toArray(String[]::new);
  }
}
