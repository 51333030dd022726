package io.cairn.spark.read;

import static java.util.Objects.requireNonNullElse;

import io.cairn.plan.ScanSpec;
import io.cairn.schema.Condition;
import io.cairn.schema.KeyOrder;
import io.cairn.schema.Schema;
import io.cairn.schema.SortColumn;
import io.cairn.spark.options.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.connector.expressions.SortDirection;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownAggregates;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownTopN;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Takes what Spark pushes down. It offers limits and aggregates only if no filter is left over, and
 * finishes them itself from what each task gives, unless one task gives the whole answer.
 */
public final class CairnScanBuilder
    implements SupportsPushDownV2Filters,
        SupportsPushDownRequiredColumns,
        SupportsPushDownLimit,
        SupportsPushDownTopN,
        SupportsPushDownAggregates {
  /** The key of the cell layout. */
  private static final Schema ROWS = Schema.parse("row binary", "row");

  private final Schema schema;
  private final boolean looksUp;
  private ScanRequest request;
  private Filters filters = Filters.NONE;
  private @Nullable AggregateScan aggregates;

  // Spark asks about an aggregation as it is written, then with sums and counts for its averages.
  private @Nullable Aggregation offered;
  private Optional<AggregateScan> offer = Optional.empty();
  private boolean averageMayOverflow;
  private @Nullable Division division;

  public CairnScanBuilder(ScannedTable table, ScanSpec spec, ReadOptions options) {
    this.looksUp = options.looksUp();
    this.schema = requireNonNullElse(table.projection().schema(), ROWS);
    this.request =
        new ScanRequest(
            table,
            spec,
            table.projection(),
            Condition.Constant.TRUE,
            RowLimit.NONE,
            options.splitBytes(),
            options.mirrorUse());
  }

  @Override
  public Predicate[] pushPredicates(Predicate[] predicates) {
    boolean wellFormed =
        schema.key().isPlainBytes() || schema.equals(request.table().source().schema());
    filters = Filters.of(List.of(predicates), schema, wellFormed);
    request = request.withKeys(filters.ranges());
    if (request.projection().schema() != null) {
      request = request.withFilter(filters.onRows());
    }
    return filters.left().toArray(Predicate[]::new);
  }

  @Override
  public Predicate[] pushedPredicates() {
    return filters.used().toArray(Predicate[]::new);
  }

  @Override
  public void pruneColumns(StructType required) {
    request = request.select(List.of(required.fieldNames()));
  }

  @Override
  public boolean pushLimit(int limit) {
    return pushTopN(new SortOrder[0], limit);
  }

  @Override
  public boolean pushTopN(SortOrder[] orders, int limit) {
    List<SortColumn> wanted = new ArrayList<>();
    for (SortOrder order : orders) {
      int column = Conditions.columnOf(schema, order.expression());
      wanted.add(new SortColumn(column, order.direction() == SortDirection.DESCENDING));
    }
    Optional<RowLimit> pushed =
        RowLimit.ofTop(limit, wanted, order()).filter(unused -> aggregates == null);
    pushed.ifPresent(rows -> request = request.withLimit(rows));
    return pushed.isPresent();
  }

  @Override
  public boolean isPartiallyPushed() {
    return true;
  }

  @Override
  public boolean supportCompletePushDown(Aggregation aggregation) {
    return scanFor(aggregation).filter(AggregateScan::isComplete).isPresent();
  }

  @Override
  public boolean pushAggregation(Aggregation aggregation) {
    aggregates = scanFor(aggregation).orElse(null);
    return aggregates != null;
  }

  private Optional<AggregateScan> scanFor(Aggregation aggregation) {
    if (!aggregation.equals(offered)) {
      Measures measures = new Measures(request, schema, order());
      averageMayOverflow |= measures.averageMayOverflow(aggregation);
      offer = averageMayOverflow ? Optional.empty() : measures.scanFor(aggregation, this::divide);
      offered = aggregation;
    }
    return offer;
  }

  /**
   * An aggregation that is turned down for the mirror has planned the scan that Spark then builds.
   */
  private Division divide(ScanRequest rows) {
    if (division == null || !division.request().equals(rows)) {
      division = Division.of(rows);
    }
    return division;
  }

  private KeyOrder order() {
    return KeyOrder.of(schema, filters.onKeys());
  }

  @Override
  public Scan build() {
    request.table().noteScan(request.spec().keys());

    return aggregates == null
        ? new CairnScan(divide(request), schema, filters, looksUp)
        : aggregates;
  }
}
