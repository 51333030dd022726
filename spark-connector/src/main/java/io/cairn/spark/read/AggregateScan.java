package io.cairn.spark.read;

import io.cairn.mirror.MirrorSplit;
import io.cairn.plan.RowCount;
import io.cairn.plan.Split;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Schema;
import io.cairn.spark.engine.HadoopSettings;
import io.cairn.spark.engine.SparkTypes;
import io.cairn.spark.read.TotalsReader.Output;
import io.cairn.spark.read.TotalsReader.Part;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Computes aggregates where the rows are read. Spark combines what the tasks give. */
final class AggregateScan implements SupportsReportStatistics, Batch {
  /** Too few bytes to hold the 2^32 rows at which a sum of ints could overflow. */
  private static final long SMALL = 64 << 20;

  private final ScanRequest request;
  private final List<Measure> measures;
  private final List<Part> parts = new ArrayList<>();
  private final Map<ScanRequest, List<Output>> outputs = new LinkedHashMap<>();
  private String mirror = "";

  /**
   * @param sources what each measure is taken of
   */
  AggregateScan(ScanRequest request, List<Measure> measures, List<ScanRequest> sources) {
    this.request = request;
    this.measures = measures;
    for (int place = 0; place < measures.size(); place++) {
      Measure measure = measures.get(place);
      List<Column> columns = sources.get(place).projection().columns();
      int column = measure.column() == null ? -1 : Schema.indexOf(columns, measure.column());
      outputs
          .computeIfAbsent(sources.get(place), unused -> new ArrayList<>())
          .add(new Output(measure, place, column));
    }
    outputs.forEach(this::addParts);
  }

  private void addParts(ScanRequest rows, List<Output> taken) {
    long known = 0;
    List<SplitGroup> groups;
    if (rows.projection().positions().isEmpty()) {
      Division division = Division.forCount(rows);
      RowCount count = division.mirror().rest().count();
      known = count.known();
      List<MirrorSplit> toCount = new ArrayList<>();
      for (MirrorSplit split : division.mirror().splits()) {
        if (split.isAllOfPart()) {
          known += split.part().rows();
        } else {
          toCount.add(split);
        }
      }
      mirror = division.describe();
      groups = SplitGroup.plan(rows, count.rest(), toCount);
    } else {
      groups = SplitGroup.plan(rows, rows.plan(), List.of());
    }
    // A sum of no counts would be NULL, so there is always a part.
    parts.add(new Part(taken, known, groups.isEmpty() ? SplitGroup.EMPTY : groups.get(0)));
    groups.stream().skip(1).forEach(group -> parts.add(new Part(taken, 0, group)));
  }

  /** Whether the scan gives one row, which is the answer. That spares Spark a shuffle. */
  boolean isComplete() {
    return parts.size() == 1
        && parts.get(0).group().splits().stream().mapToLong(Split::bytes).sum() <= SMALL
        && measures.stream()
            .filter(one -> one.function() == Measure.Function.SUM)
            .noneMatch(sum -> sum.type().equals(ColumnType.BIGINT));
  }

  @Override
  public StructType readSchema() {
    return new StructType(
        measures.stream()
            .map(
                one ->
                    DataTypes.createStructField(
                        one.toString(), SparkTypes.of(one.resultType()), true))
            .toArray(StructField[]::new));
  }

  @Override
  public String description() {
    return "%s, PushedAggregates: %s, RowsFromMetadata: %s%s"
        .formatted(
            request.describeKeys(),
            ScanRequest.show(measures),
            parts.stream().mapToLong(Part::known).sum(),
            mirror);
  }

  @Override
  public Statistics estimateStatistics() {
    long rows = parts.size();
    return new CairnScan.Estimate(
        OptionalLong.of(rows * readSchema().defaultSize()), OptionalLong.of(rows));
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
    return new TotalsReader.Factory(HadoopSettings.of(request.table().conf()), measures.size());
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
    return other instanceof AggregateScan that && outputs.equals(that.outputs);
  }

  @Override
  public int hashCode() {
    return measures.hashCode();
  }
}
