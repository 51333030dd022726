package io.cairn.spark;

import static java.util.stream.Collectors.joining;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One read of a table. Equal scans give equal rows, which lets Spark reuse their exchanges. */
final class CairnScan implements Batch, SupportsReportStatistics {
  private static final int MOST_RANGES_SHOWN = 8;

  /** How much larger rows are in memory than in their files, where nothing better is known. */
  private static final int EXPANSION = 4;

  private record Estimate(OptionalLong sizeInBytes, OptionalLong numRows) implements Statistics {}

  private final CairnTable table;
  private final ScanSpec spec;
  private final Optional<Long> splitBytes;
  private final ScanPlan plan;

  // Spark asks for these many times while it plans.
  private final String description;
  private final Estimate estimate;
  private @Nullable List<SplitGroup> partitions;

  CairnScan(CairnTable table, ScanSpec spec, Projection projection, Optional<Long> splitBytes) {
    this.table = table;
    this.spec = spec;
    this.splitBytes = splitBytes;
    this.plan = ScanPlan.of(table.source(), spec, projection);
    this.description = describe(spec.keys(), table.source().regions());
    this.estimate = estimate(plan, spec.keys());
  }

  private static String describe(KeyRanges keys, SplitPoints regions) {
    long touched = regions.ranges().stream().filter(keys::overlaps).count();
    return "Regions: %s of %s, KeyRanges: %s".formatted(touched, regions.rangeCount(), show(keys));
  }

  private static String show(KeyRanges keys) {
    if (keys.isEmpty() || keys.equals(KeyRanges.ALL)) {
      return keys.isEmpty() ? "none" : "all";
    }
    int hidden = keys.ranges().size() - MOST_RANGES_SHOWN;
    return keys.ranges().stream()
        .limit(MOST_RANGES_SHOWN)
        .map(KeyRange::toString)
        .collect(joining(", ", "", hidden > 0 ? " and " + hidden + " more" : ""));
  }

  /** Errs on the large side: Spark broadcasts what it takes for small. */
  private static Estimate estimate(ScanPlan plan, KeyRanges keys) {
    OptionalLong rows = plan.projection().schema() == null ? OptionalLong.empty() : plan.rows();
    if (rows.isEmpty()) {
      return new Estimate(OptionalLong.of(plan.bytes() * EXPANSION), rows);
    }
    boolean lookups = keys.ranges().stream().allMatch(KeyRange::isSingleRow);
    long count = lookups ? Math.min(keys.ranges().size(), rows.getAsLong()) : rows.getAsLong();
    long width = (long) Long.BYTES + SparkTypes.of(plan.projection().columns()).defaultSize();
    boolean anyLength = plan.projection().types().stream().anyMatch(type -> type.width() == 0);
    long bytes = Math.max(count * width, anyLength ? plan.bytes() * EXPANSION : 0);
    return new Estimate(OptionalLong.of(bytes), OptionalLong.of(count));
  }

  @Override
  public StructType readSchema() {
    return SparkTypes.of(plan.projection().columns());
  }

  @Override
  public String description() {
    return description;
  }

  @Override
  public Statistics estimateStatistics() {
    return estimate;
  }

  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.SUPPORTED;
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public InputPartition[] planInputPartitions() {
    if (partitions == null) {
      int cores = SparkSession.active().sparkContext().defaultParallelism();
      List<ScanSplit> splits =
          Io.call(
              () ->
                  splitBytes.isPresent()
                      ? plan.splitsOfSize(table.conf(), splitBytes.get())
                      : plan.splits(table.conf(), cores));
      partitions =
          SplitGroup.pack(splits, splitBytes.orElseGet(() -> SplitGroup.fairCost(splits, cores)));
    }
    return partitions.toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new SplitGroupReader.Factory(HadoopSettings.of(table.conf()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CairnScan that
        && table.equals(that.table)
        && spec.equals(that.spec)
        && plan.projection().equals(that.plan.projection());
  }

  @Override
  public int hashCode() {
    return Objects.hash(table, description, plan.projection().positions());
  }
}
