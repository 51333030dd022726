package io.cairn.mirror;

import io.cairn.schema.ColumnVector;
import io.cairn.schema.Condition;
import io.cairn.schema.Condition.Comparison;
import io.cairn.schema.Condition.Operator;
import io.cairn.schema.RowPredicates;
import io.cairn.schema.Schema;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.io.api.Binary;

/** Tells from their statistics which row groups may have a row that passes a filter. */
final class GroupFilter {
  private final Schema schema;
  private final List<BlockMetaData> groups;

  // By schema position, for the tested columns. Rows 2g and 2g + 1 of a vector bound group g, and
  // are NULL if it has no bounds, as where it holds a NaN.
  private final ColumnVector[] bounds;
  private final long[][] nullCounts;

  private GroupFilter(Schema schema, List<BlockMetaData> groups) {
    this.schema = schema;
    this.groups = groups;
    this.bounds = new ColumnVector[schema.size()];
    this.nullCounts = new long[schema.size()][];
  }

  /** A test of group numbers. The file's columns are named by {@code stored}. */
  static IntPredicate of(
      Condition filter, Schema schema, IntFunction<String> stored, List<BlockMetaData> groups) {
    GroupFilter statistics = new GroupFilter(schema, groups);
    filter.columns().distinct().forEach(column -> statistics.load(column, stored.apply(column)));
    return statistics.mayBe(filter, true);
  }

  private void load(int column, String name) {
    bounds[column] = new ColumnVector(schema.column(column).type(), 2 * groups.size());
    nullCounts[column] = new long[groups.size()];
    ColumnPath path = ColumnPath.get(name);
    for (int group = 0; group < groups.size(); group++) {
      ColumnChunkMetaData chunk =
          groups.get(group).getColumns().stream()
              .filter(one -> one.getPath().equals(path))
              .findFirst()
              .orElseThrow();
      Statistics<?> statistics = chunk.getStatistics();
      nullCounts[column][group] = statistics.isNumNullsSet() ? statistics.getNumNulls() : -1;
      if (statistics.hasNonNullValue()) {
        set(bounds[column], 2 * group, statistics.genericGetMin());
        set(bounds[column], 2 * group + 1, statistics.genericGetMax());
      }
    }
  }

  private static void set(ColumnVector vector, int row, Object bound) {
    if (bound instanceof Binary bytes) {
      vector.setBytes(row, bytes.getBytes(), 0, bytes.length());
    } else if (bound instanceof Integer || bound instanceof Long) {
      vector.setLong(row, ((Number) bound).longValue());
    } else {
      vector.setObject(row, bound);
    }
  }

  /** Whether a condition may be true, or else false, of some row of a group. */
  private IntPredicate mayBe(Condition condition, boolean truth) {
    if (condition instanceof Condition.Not not) {
      return mayBe(not.term(), !truth);
    }
    if (condition instanceof Condition.IsNull isNull) {
      return group ->
          truth ? nullCounts[isNull.column()][group] != 0 : hasValues(isNull.column(), group);
    }
    if (condition instanceof Condition.OfColumn leaf) {
      IntPredicate withinBounds = withinBounds(leaf, truth);
      return group ->
          hasValues(leaf.column(), group)
              && (bounds[leaf.column()].isNull(2 * group) || withinBounds.test(group));
    }
    if (condition instanceof Condition.Constant) {
      return group -> condition.mayBeOfBareKey(truth, schema);
    }
    List<IntPredicate> terms = condition.terms().stream().map(term -> mayBe(term, truth)).toList();
    return (condition instanceof Condition.And) == truth
        ? group -> terms.stream().allMatch(term -> term.test(group))
        : group -> terms.stream().anyMatch(term -> term.test(group));
  }

  private boolean hasValues(int column, int group) {
    return nullCounts[column][group] != groups.get(group).getRowCount();
  }

  private IntPredicate withinBounds(Condition.OfColumn leaf, boolean truth) {
    IntPredicate holds = RowPredicates.of(leaf, bounds);
    if (leaf instanceof Comparison) {
      return group -> holds.test(2 * group) == truth || holds.test(2 * group + 1) == truth;
    }
    if (truth && leaf instanceof Condition.In in) {
      List<IntPredicate> values = in.values().stream().map(one -> spans(leaf, one)).toList();
      return group -> values.stream().anyMatch(value -> value.test(group));
    }
    if (truth && leaf instanceof Condition.StartsWith start) {
      return spans(leaf, start.prefix()).or(group -> holds.test(2 * group));
    }
    return group -> true;
  }

  /** Whether a value lies between a group's bounds. */
  private IntPredicate spans(Condition.OfColumn leaf, Object value) {
    IntPredicate atMost =
        RowPredicates.of(new Comparison(leaf.column(), Operator.AT_MOST, value), bounds);
    IntPredicate atLeast =
        RowPredicates.of(new Comparison(leaf.column(), Operator.AT_LEAST, value), bounds);
    return group -> atMost.test(2 * group) && atLeast.test(2 * group + 1);
  }
}
