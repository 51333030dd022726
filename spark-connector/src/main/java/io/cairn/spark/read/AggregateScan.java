package io.cairn.spark.read;

import io.cairn.mirror.MirrorPlan;
import io.cairn.mirror.MirrorSplit;
import io.cairn.plan.RowCount;
import io.cairn.spark.engine.HadoopSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Counts rows, and finds the least and greatest keys. Each task gives one row, with a part of one
 * measure and NULL for the others, and Spark combines them.
 */
final class AggregateScan implements Scan, Batch {
  /** The task that fills some {@code outputs}; a count starts from {@code known}. */
  private record Part(List<Integer> outputs, @Nullable Long known, SplitGroup group)
      implements InputPartition {
    @Override
    public String[] preferredLocations() {
      return group.preferredLocations();
    }
  }

  private final ScanRequest request;
  private final List<Measure> measures;
  private final List<Part> parts = new ArrayList<>();
  private String mirror = "";

  AggregateScan(ScanRequest request, List<Measure> measures) {
    this.request = request;
    this.measures = measures;
    measures.stream().map(Measure::rows).distinct().forEach(this::addParts);
  }

  private void addParts(ScanRequest rows) {
    List<Integer> outputs =
        IntStream.range(0, measures.size())
            .filter(i -> measures.get(i).rows().equals(rows))
            .boxed()
            .toList();
    if (!measures.get(outputs.get(0)).isCount()) {
      SplitGroup.plan(rows, rows.plan(), List.of())
          .forEach(group -> parts.add(new Part(outputs, null, group)));
      return;
    }
    MirrorPlan division = Division.forCount(rows);
    RowCount count = division.rest().count();
    long known = count.known();
    List<MirrorSplit> toCount = new ArrayList<>();
    for (MirrorSplit split : division.splits()) {
      if (split.isAllOfPart()) {
        known += split.part().rows();
      } else {
        toCount.add(split);
      }
    }
    mirror = Division.describe(division);
    // A sum of no parts would be NULL, so there is always one.
    List<SplitGroup> groups = SplitGroup.plan(rows, count.rest(), toCount);
    parts.add(new Part(outputs, known, groups.isEmpty() ? SplitGroup.EMPTY : groups.get(0)));
    groups.stream().skip(1).forEach(group -> parts.add(new Part(outputs, 0L, group)));
  }

  @Override
  public StructType readSchema() {
    return DataTypes.createStructType(
        measures.stream()
            .map(one -> DataTypes.createStructField(one.name(), one.type(), true))
            .toList());
  }

  @Override
  public String description() {
    return "%s, PushedAggregates: %s, RowsFromMetadata: %s%s"
        .formatted(
            request.describeKeys(),
            ScanRequest.show(measures.stream().map(Measure::name).toList()),
            parts.stream().mapToLong(part -> part.known() == null ? 0 : part.known()).sum(),
            mirror);
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public InputPartition[] planInputPartitions() {
    return parts.toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new Factory(HadoopSettings.of(request.table().conf()), measures.size());
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return ScanMetric.supported();
  }

  @Override
  public CustomTaskMetric[] reportDriverMetrics() {
    return ScanMetric.ofPlan(request.table().source(), parts.stream().map(Part::group).toList());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AggregateScan that && measures.equals(that.measures);
  }

  @Override
  public int hashCode() {
    return measures.get(0).name().hashCode();
  }

  private record Factory(HadoopSettings settings, int width) implements PartitionReaderFactory {
    @Override
    public PartitionReader<InternalRow> createReader(InputPartition partition) {
      Part part = (Part) partition;
      return new Reader(part, new SplitGroupReader(part.group(), settings), width);
    }
  }

  private static final class Reader implements PartitionReader<InternalRow> {
    private final Part part;
    private final SplitGroupReader batches;
    private final InternalRow result;
    private boolean done;

    Reader(Part part, SplitGroupReader batches, int width) {
      this.part = part;
      this.batches = batches;
      this.result = new GenericInternalRow(width);
    }

    @Override
    public boolean next() throws IOException {
      if (done) {
        return false;
      }
      done = true;
      Long known = part.known();
      Object value = known == null ? lastValue() : Long.valueOf(known + count());
      part.outputs().forEach(output -> result.update(output, value));
      return true;
    }

    private long count() throws IOException {
      long rows = 0;
      while (batches.next()) {
        rows += batches.get().numRows();
      }
      return rows;
    }

    /** From either end, a limit of one row gives the wanted row last. */
    private @Nullable Object lastValue() throws IOException {
      Object value = null;
      while (batches.next()) {
        ColumnarBatch batch = batches.get();
        value = batch.getRow(batch.numRows() - 1).copy().get(0, batch.column(0).dataType());
      }
      return value;
    }

    @Override
    public InternalRow get() {
      return result;
    }

    @Override
    public CustomTaskMetric[] currentMetricsValues() {
      return batches.currentMetricsValues();
    }

    @Override
    public void close() throws IOException {
      batches.close();
    }
  }
}
