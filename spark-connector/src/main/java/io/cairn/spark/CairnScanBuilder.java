package io.cairn.spark;

import static java.util.Objects.requireNonNullElse;

import io.cairn.plan.Projection;
import io.cairn.plan.ScanSpec;
import io.cairn.schema.Schema;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.types.StructType;

/** Takes what Spark pushes down: filters become key ranges, and columns a projection. */
final class CairnScanBuilder implements SupportsPushDownV2Filters, SupportsPushDownRequiredColumns {
  /** The key of the cell layout. */
  private static final Schema ROWS = Schema.parse("row binary", "row");

  private final CairnTable table;
  private final ScanSpec spec;
  private final Optional<Long> splitBytes;
  private Projection projection;
  private KeyFilters filters = KeyFilters.NONE;

  CairnScanBuilder(CairnTable table, ScanSpec spec, Optional<Long> splitBytes) {
    this.table = table;
    this.spec = spec;
    this.splitBytes = splitBytes;
    this.projection = table.projection();
  }

  @Override
  public Predicate[] pushPredicates(Predicate[] predicates) {
    Schema schema = requireNonNullElse(projection.schema(), ROWS);
    boolean wellFormed = schema.key().isPlainBytes() || schema.equals(table.source().schema());
    filters = KeyFilters.of(List.of(predicates), schema, wellFormed);
    return filters.left().toArray(Predicate[]::new);
  }

  @Override
  public Predicate[] pushedPredicates() {
    return filters.used().toArray(Predicate[]::new);
  }

  @Override
  public void pruneColumns(StructType required) {
    projection = projection.select(List.of(required.fieldNames()));
  }

  @Override
  public Scan build() {
    return new CairnScan(table, spec.withKeys(filters.ranges()), projection, splitBytes);
  }
}
