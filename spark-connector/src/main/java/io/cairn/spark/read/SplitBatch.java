package io.cairn.spark.read;

import io.cairn.mirror.MirrorPlan;
import io.cairn.spark.engine.HadoopSettings;
import java.util.List;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.jspecify.annotations.Nullable;

/** The tasks of a scan. A runtime filter gives it another plan, but not another identity. */
final class SplitBatch implements Batch {
  private final ScanRequest request;
  private final MirrorPlan plan;
  private @Nullable List<SplitGroup> groups;

  SplitBatch(ScanRequest request, MirrorPlan plan) {
    this.request = request;
    this.plan = plan;
  }

  /** Spark asks for these many times while it plans. */
  synchronized List<SplitGroup> groups() {
    if (groups == null) {
      groups = SplitGroup.plan(request, plan.rest(), plan.splits());
    }
    return groups;
  }

  @Override
  public InputPartition[] planInputPartitions() {
    return groups().toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new SplitGroupReader.Factory(HadoopSettings.of(request.table().conf()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SplitBatch that && request.equals(that.request);
  }

  @Override
  public int hashCode() {
    return request.projection().positions().hashCode();
  }
}
