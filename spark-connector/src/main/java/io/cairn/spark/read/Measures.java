package io.cairn.spark.read;

import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Condition;
import io.cairn.schema.KeyOrder;
import io.cairn.schema.Schema;
import io.cairn.schema.SortColumn;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.GeneralScalarExpression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.aggregate.AggregateFunc;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.aggregate.Avg;
import org.apache.spark.sql.connector.expressions.aggregate.Count;
import org.apache.spark.sql.connector.expressions.aggregate.CountStar;
import org.apache.spark.sql.connector.expressions.aggregate.Max;
import org.apache.spark.sql.connector.expressions.aggregate.Min;
import org.apache.spark.sql.connector.expressions.aggregate.Sum;

/**
 * Decides which of Spark's aggregations a scan takes: those with no grouping that summarize columns
 * one by one. Spark's compiled code is faster at any other expression.
 *
 * @param rows the scan, before its columns are chosen
 */
record Measures(ScanRequest rows, Schema schema, KeyOrder order) {
  /** A long holds the sum of fewer ints than this. */
  private static final long MOST_INTS = 1L << 32;

  /**
   * Spark computes an average in doubles, but from a pushed sum of integers, which can overflow.
   */
  boolean averageMayOverflow(Aggregation aggregation) {
    return Stream.of(aggregation.aggregateExpressions())
        .filter(Avg.class::isInstance)
        .map(average -> Conditions.columnOf(schema, average.children()[0]))
        .filter(column -> column >= 0)
        .map(column -> schema.column(column).type())
        .anyMatch(
            type ->
                type.equals(ColumnType.BIGINT)
                    || (type.equals(ColumnType.INT)
                        && rows.plan().rows().orElse(MOST_INTS) >= MOST_INTS));
  }

  Optional<AggregateScan> scanFor(Aggregation aggregation, Function<ScanRequest, Division> divide) {
    List<Measure> measures =
        Stream.of(aggregation.aggregateExpressions()).flatMap(one -> of(one).stream()).toList();
    if (aggregation.groupByExpressions().length > 0
        || measures.size() < aggregation.aggregateExpressions().length) {
      return Optional.empty();
    }
    List<ScanRequest> sources = measures.stream().flatMap(one -> shortcut(one).stream()).toList();
    if (sources.size() == measures.size()) {
      return Optional.of(new AggregateScan(rows, measures, sources));
    }
    // In the order in which Spark asks for them, should it compute the aggregates itself.
    List<String> measured = measures.stream().map(Measure::column).toList();
    ScanRequest all =
        rows.select(
            rows.projection().columns().stream()
                .map(Column::name)
                .filter(measured::contains)
                .toList());
    // The mirror fills Spark's own vectors.
    return divide.apply(all).mirror().splits().isEmpty()
        ? Optional.of(new AggregateScan(rows, measures, Collections.nCopies(measures.size(), all)))
        : Optional.empty();
  }

  /** What a measure needs, if that is less than a full scan: no column, or one end of the keys. */
  private Optional<ScanRequest> shortcut(Measure measure) {
    String column = measure.column();
    if (column == null) {
      return Optional.of(rows.select(List.of()));
    }
    boolean greatest = measure.function() == Measure.Function.MAX;
    if (measure.ofLength() || !(greatest || measure.function() == Measure.Function.MIN)) {
      return Optional.empty();
    }
    SortColumn sorted = new SortColumn(Schema.indexOf(schema.columns(), column), greatest);
    return RowLimit.ofTop(1, List.of(sorted), order)
        .map(end -> rows.select(List.of(column)).withLimit(end));
  }

  private Optional<Measure> of(AggregateFunc function) {
    if (function instanceof CountStar) {
      return Optional.of(Measure.ROWS);
    }
    if (function instanceof Count count && !count.isDistinct()) {
      return count(count.column());
    }
    if (function instanceof Sum sum && !sum.isDistinct()) {
      // Spark would cast the sum of a task's decimals back to the column's precision.
      return of(Measure.Function.SUM, sum.column())
          .filter(one -> one.operandType().isNumber())
          .filter(one -> one.type().kind() != ColumnType.Kind.DECIMAL);
    }
    if (function instanceof Min || function instanceof Max) {
      return of(
              function instanceof Min ? Measure.Function.MIN : Measure.Function.MAX,
              function.children()[0])
          .filter(one -> !one.type().isNested());
    }
    return Optional.empty();
  }

  private Optional<Measure> count(Expression operand) {
    if (schema.key().columns().contains(Conditions.columnOf(schema, operand))) {
      return Optional.of(Measure.ROWS);
    }
    // Spark spells count_if(flag) as count(if(not flag, null, flag)).
    List<Expression> branches = argumentsOf("CASE_WHEN", operand);
    if (branches.size() != 3) {
      return of(Measure.Function.COUNT, operand);
    }
    int flag = Conditions.columnOf(schema, branches.get(2));
    Condition isFalse = new Condition.Not(new Condition.In(flag, List.of(true)));
    return branches.get(1) instanceof Literal<?> skipped
            && skipped.value() == null
            && new Conditions(schema).translate(branches.get(0)).equals(isFalse)
        ? of(Measure.Function.COUNT_IF, branches.get(2))
        : Optional.empty();
  }

  private Optional<Measure> of(Measure.Function function, Expression operand) {
    List<Expression> text = argumentsOf("CHAR_LENGTH", operand);
    boolean ofLength = !text.isEmpty();
    int position = Conditions.columnOf(schema, ofLength ? text.get(0) : operand);
    if (position < 0) {
      return Optional.empty();
    }
    Column column = schema.column(position);
    return Optional.of(new Measure(function, column.name(), column.type(), ofLength))
        .filter(unused -> !ofLength || column.type().equals(ColumnType.STRING));
  }

  /** None if the expression is anything but a call of this function. */
  private static List<Expression> argumentsOf(String function, Expression expression) {
    return expression instanceof GeneralScalarExpression call && call.name().equals(function)
        ? List.of(call.children())
        : List.of();
  }
}
