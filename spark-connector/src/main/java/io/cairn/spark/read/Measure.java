package io.cairn.spark.read;

import io.cairn.schema.KeyOrder;
import io.cairn.schema.Schema;
import io.cairn.schema.SortColumn;
import io.cairn.spark.engine.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.aggregate.AggregateFunc;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.aggregate.Count;
import org.apache.spark.sql.connector.expressions.aggregate.CountStar;
import org.apache.spark.sql.connector.expressions.aggregate.Max;
import org.apache.spark.sql.connector.expressions.aggregate.Min;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * An aggregate that needs no full scan: the number of rows, if {@code rows} has no column, or else
 * its column in the row at the end that its limit names.
 */
record Measure(String name, ScanRequest rows) {
  /** A measure for each function, or none at all. */
  static List<Measure> allOf(
      Aggregation aggregation, ScanRequest rows, Schema schema, KeyOrder order) {
    List<Measure> measures = new ArrayList<>();
    for (AggregateFunc function : aggregation.aggregateExpressions()) {
      of(function, rows, schema, order)
          .ifPresent(found -> measures.add(new Measure(function.toString(), found)));
    }
    boolean whole =
        aggregation.groupByExpressions().length == 0
            && measures.size() == aggregation.aggregateExpressions().length;
    return whole ? measures : List.of();
  }

  private static Optional<ScanRequest> of(
      AggregateFunc function, ScanRequest rows, Schema schema, KeyOrder order) {
    if (function instanceof CountStar
        || (function instanceof Count count
            && !count.isDistinct()
            && isKey(schema, count.column()))) {
      return Optional.of(rows.select(List.of()));
    }
    if (!(function instanceof Min || function instanceof Max)) {
      return Optional.empty();
    }
    int column = Conditions.columnOf(schema, function.children()[0]);
    return RowLimit.ofTop(1, List.of(new SortColumn(column, function instanceof Max)), order)
        .map(end -> rows.select(List.of(schema.column(column).name())).withLimit(end));
  }

  private static boolean isKey(Schema schema, Expression expression) {
    return schema.key().columns().contains(Conditions.columnOf(schema, expression));
  }

  boolean isCount() {
    return rows.projection().positions().isEmpty();
  }

  DataType type() {
    return isCount() ? DataTypes.LongType : SparkTypes.of(rows.projection().types().get(0));
  }
}
