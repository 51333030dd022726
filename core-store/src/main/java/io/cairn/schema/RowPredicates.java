package io.cairn.schema;

import io.cairn.cell.Bisection;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.schema.Condition.Constant;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Turns a condition into a test of rows. The test passes every row for which the condition is true,
 * and no other unless a part of it is opaque.
 */
public final class RowPredicates {
  private final ColumnVector[] vectors;

  private RowPredicates(ColumnVector[] vectors) {
    this.vectors = vectors;
  }

  /** The vectors are indexed by schema position. The test belongs to their thread. */
  public static IntPredicate of(Condition condition, ColumnVector[] vectors) {
    return new RowPredicates(vectors).test(condition, true);
  }

  /** Tests whether a condition is true, or else false; it may also be NULL. */
  private IntPredicate test(Condition condition, boolean truth) {
    if (condition instanceof Condition.Not not) {
      return test(not.term(), !truth);
    }
    if (condition instanceof Condition.And and) {
      return combine(and.terms(), truth, !truth);
    }
    if (condition instanceof Condition.Or or) {
      return combine(or.terms(), truth, truth);
    }
    if (condition instanceof Condition.OfColumn leaf) {
      ColumnVector values = vectors[leaf.column()];
      if (leaf instanceof Condition.IsNull) {
        return row -> values.isNull(row) == truth;
      }
      IntPredicate holds = onValues(leaf, values);
      return row -> !values.isNull(row) && holds.test(row) == truth;
    }
    boolean passes = ((Constant) condition).mayBe(truth);
    return row -> passes;
  }

  /** The first term whose test gives {@code decisive} settles the result. */
  private IntPredicate combine(List<Condition> terms, boolean truth, boolean decisive) {
    IntPredicate[] tests = terms.stream().map(t -> test(t, truth)).toArray(IntPredicate[]::new);
    return row -> {
      for (IntPredicate test : tests) {
        if (test.test(row) == decisive) {
          return decisive;
        }
      }
      return !decisive;
    };
  }

  private static IntPredicate onValues(Condition.OfColumn leaf, ColumnVector values) {
    if (leaf instanceof Condition.In in) {
      ColumnVector sorted = sorted(values.type(), in.values());
      int count = in.values().size();
      return row -> Bisection.find(0, count, at -> Vectors.compare(values, row, sorted, at)) >= 0;
    }
    if (leaf instanceof Condition.Comparison comparison) {
      ColumnVector bound = vectorOf(values.type(), List.of(comparison.value()));
      return switch (comparison.operator()) {
        case LESS -> row -> Vectors.compare(values, row, bound, 0) < 0;
        case AT_MOST -> row -> Vectors.compare(values, row, bound, 0) <= 0;
        case GREATER -> row -> Vectors.compare(values, row, bound, 0) > 0;
        case AT_LEAST -> row -> Vectors.compare(values, row, bound, 0) >= 0;
      };
    }
    if (leaf instanceof Condition.StartsWith start) {
      return row -> holdsAt(values.getBytes(row), 0, start.prefix());
    }
    if (leaf instanceof Condition.EndsWith end) {
      ByteString suffix = end.suffix();
      return row -> holdsAt(values.getBytes(row), values.length(row) - suffix.length(), suffix);
    }
    ByteString part = ((Condition.Contains) leaf).part();
    return row -> contains(values.getBytes(row), part);
  }

  private static ColumnVector sorted(ColumnType type, List<?> constants) {
    ColumnVector given = vectorOf(type, constants);
    return vectorOf(
        type,
        IntStream.range(0, constants.size())
            .boxed()
            .sorted((a, b) -> Vectors.compare(given, a, given, b))
            .map(constants::get)
            .toList());
  }

  private static ColumnVector vectorOf(ColumnType type, List<?> constants) {
    ColumnVector vector = new ColumnVector(type, constants.size());
    for (int i = 0; i < constants.size(); i++) {
      if (constants.get(i) instanceof ByteString bytes) {
        vector.setBytes(i, bytes.view());
      } else {
        vector.setObject(i, constants.get(i));
      }
    }
    return vector;
  }

  private static boolean contains(ByteView value, ByteString part) {
    return Bytes.indexOf(value.array(), value.offset(), value.end(), part.array()) >= 0;
  }

  private static boolean holdsAt(ByteView value, int at, ByteString part) {
    int start = value.offset() + at;
    return at >= 0
        && part.length() <= value.length() - at
        && Arrays.equals(
            value.array(), start, start + part.length(), part.array(), 0, part.length());
  }
}
