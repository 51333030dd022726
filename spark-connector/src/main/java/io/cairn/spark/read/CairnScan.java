package io.cairn.spark.read;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.plan.ScanPlan;
import io.cairn.schema.Condition;
import io.cairn.schema.KeyOrder;
import io.cairn.schema.KeySelection;
import io.cairn.schema.Schema;
import io.cairn.spark.engine.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.SortDirection;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportOrdering;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.SupportsRuntimeV2Filtering;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One read of a table's rows. */
public final class CairnScan
    implements SupportsReportStatistics, SupportsReportOrdering, SupportsRuntimeV2Filtering {
  /** How much larger rows are in memory than in their files, where nothing better is known. */
  private static final int EXPANSION = 4;

  record Estimate(OptionalLong sizeInBytes, OptionalLong numRows) implements Statistics {}

  private final ScanRequest request;
  private final Schema schema;
  private final Filters filters;
  private final boolean looksUp;

  // Spark asks for these many times while it plans.
  private final String description;
  private final Estimate estimate;
  private volatile SplitBatch batch;

  /** The schema is the one that the filters were translated with. */
  CairnScan(Division division, Schema schema, Filters filters, boolean looksUp) {
    ScanPlan plan = division.whole();
    this.request = division.request();
    this.schema = schema;
    this.filters = filters;
    this.looksUp = looksUp;
    this.description =
        "%s, Families: %s, PushedFilters: %s%s%s%s"
            .formatted(
                request.describeKeys(),
                ScanRequest.show(plan.families()),
                ScanRequest.show(filters.used()),
                plan.indexes().isEmpty() ? "" : ", Indexes: " + ScanRequest.show(plan.indexes()),
                request.limit().equals(RowLimit.NONE) ? "" : ", Limit: " + request.limit(),
                division.describe());
    this.estimate = estimate(plan, request.spec().keys());
    this.batch = new SplitBatch(request, division.mirror());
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

  public ScanRequest request() {
    return request;
  }

  /** The same rows, with only these of its columns. */
  public CairnScan select(List<String> columns) {
    return new CairnScan(Division.of(request.select(columns)), schema, filters, looksUp);
  }

  /** Whether the user wants a join to look up the rows that it needs, instead of this scan. */
  public boolean looksUp() {
    return looksUp;
  }

  /** The value that a filter gives a column with =. */
  public Optional<Literal<?>> constantOf(int column) {
    DataType type = SparkTypes.of(schema.column(column).type());
    for (Predicate filter : filters.used()) {
      if (filter.name().equals("=")
          && Conditions.columnOf(schema, filter.children()[0]) == column
          && filter.children()[1] instanceof Literal<?> value
          && value.dataType().equals(type)) {
        return Optional.of(value);
      }
    }
    return Optional.empty();
  }

  @Override
  public StructType readSchema() {
    return SparkTypes.of(request.projection().columns());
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
  public SortOrder[] outputOrdering() {
    return KeyOrder.of(schema, filters.onKeys()).terms().stream()
        .takeWhile(term -> !request.limit().fromEnd() && isRead(term.column()))
        .map(
            term ->
                Expressions.sort(
                    reference(term.column()),
                    term.descending() ? SortDirection.DESCENDING : SortDirection.ASCENDING))
        .toArray(SortOrder[]::new);
  }

  @Override
  public NamedReference[] filterAttributes() {
    return schema.key().columns().stream()
        .filter(column -> request.limit().equals(RowLimit.NONE) && isRead(column))
        .map(this::reference)
        .toArray(NamedReference[]::new);
  }

  private boolean isRead(int column) {
    return request.projection().positions().contains(column);
  }

  private NamedReference reference(int column) {
    return SparkTypes.reference(schema.column(column));
  }

  /** The keys of a join narrow the ranges together with the query's own filters. */
  @Override
  public void filter(Predicate[] predicates) {
    List<Condition> terms = new ArrayList<>(List.of(filters.onKeys()));
    for (Predicate predicate : predicates) {
      terms.add(new Conditions(schema).translate(predicate));
    }
    KeyRanges joined = KeySelection.of(schema, new Condition.And(terms)).ranges();
    ScanRequest narrowed = request.withKeys(request.spec().keys().intersect(joined));
    batch = new SplitBatch(request, Division.of(narrowed).mirror());
  }

  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.SUPPORTED;
  }

  @Override
  public Batch toBatch() {
    return batch;
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return ScanMetric.supported();
  }

  @Override
  public CustomTaskMetric[] reportDriverMetrics() {
    return ScanMetric.ofPlan(request.table().source(), batch.groups());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CairnScan that && request.equals(that.request);
  }

  @Override
  public int hashCode() {
    return batch.hashCode();
  }
}
