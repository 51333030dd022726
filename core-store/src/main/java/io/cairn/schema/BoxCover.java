package io.cairn.schema;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.schema.Condition.Constant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Boxes that together hold every row for which a condition is true. They are exact if they hold no
 * other.
 */
record BoxCover(List<Box> boxes, boolean exact) {
  /** A conjunction that would take more steps than this merges boxes first. */
  private static final long MOST_WORK = 1 << 18;

  private static final BoxCover ALL = new BoxCover(List.of(Box.ALL), true);
  private static final BoxCover NONE = new BoxCover(List.of(), true);
  private static final BoxCover UNKNOWN = new BoxCover(List.of(Box.ALL), false);

  /** Covers the rows for which a condition is true, or else false; it may also be NULL. */
  static BoxCover of(Condition condition, boolean truth, Map<Integer, ValueSpace> keyColumns) {
    if (condition instanceof Condition.Not not) {
      return of(not.term(), !truth, keyColumns);
    }
    if (condition instanceof Condition.And and) {
      List<BoxCover> terms = and.terms().stream().map(t -> of(t, truth, keyColumns)).toList();
      return truth ? allOf(terms) : anyOf(terms);
    }
    if (condition instanceof Condition.Or or) {
      List<BoxCover> terms = or.terms().stream().map(t -> of(t, truth, keyColumns)).toList();
      return truth ? anyOf(terms) : allOf(terms);
    }
    if (condition instanceof Condition.In in) {
      return test(in.column(), truth, keyColumns, space -> among(space, in.values()));
    }
    if (condition instanceof Condition.Comparison comparison) {
      return test(comparison.column(), truth, keyColumns, space -> compare(space, comparison));
    }
    if (condition instanceof Condition.StartsWith start) {
      KeyRanges values = KeyRanges.of(KeyRange.prefix(start.prefix()));
      return test(start.column(), truth, keyColumns, space -> values);
    }
    if (condition instanceof Condition.IsNull isNull) {
      return test(isNull.column(), truth, keyColumns, space -> KeyRanges.NONE);
    }
    if (condition instanceof Condition.OfColumn) {
      return UNKNOWN;
    }
    return switch ((Constant) condition) {
      case TRUE -> truth ? ALL : NONE;
      case FALSE -> truth ? NONE : ALL;
      case NULL -> NONE;
      case OPAQUE -> UNKNOWN;
    };
  }

  /** A key column is never NULL, so a test of it is false wherever it is not true. */
  private static BoxCover test(
      int column,
      boolean truth,
      Map<Integer, ValueSpace> keyColumns,
      Function<ValueSpace, KeyRanges> passing) {
    ValueSpace space = keyColumns.get(column);
    if (space == null) {
      return UNKNOWN;
    }
    KeyRanges values = truth ? passing.apply(space) : space.allBut(passing.apply(space));
    if (values.ranges().equals(List.of(space.all()))) {
      return ALL;
    }
    return values.isEmpty() ? NONE : new BoxCover(List.of(Box.ALL.with(column, values)), true);
  }

  private static KeyRanges among(ValueSpace space, List<?> values) {
    return new KeyRanges(values.stream().map(space::equalTo).toList());
  }

  private static KeyRanges compare(ValueSpace space, Condition.Comparison comparison) {
    KeyRange equal = space.equalTo(comparison.value());
    ByteString first = equal.start();
    ByteString after = equal.stop();
    return switch (comparison.operator()) {
      case AT_LEAST -> space.from(first);
      case GREATER -> space.from(after);
      case LESS -> space.allBut(space.from(first));
      case AT_MOST -> space.allBut(space.from(after));
    };
  }

  private static BoxCover anyOf(List<BoxCover> terms) {
    List<Box> boxes = terms.stream().flatMap(term -> term.boxes.stream()).toList();
    return new BoxCover(
        boxes.contains(Box.ALL) ? List.of(Box.ALL) : boxes,
        terms.stream().allMatch(BoxCover::exact));
  }

  private static BoxCover allOf(List<BoxCover> terms) {
    return terms.stream().reduce(BoxCover::and).orElse(ALL);
  }

  private BoxCover and(BoxCover other) {
    long work = boxes.size() * other.weight() + other.boxes.size() * weight();
    if (work > MOST_WORK && Math.max(boxes.size(), other.boxes.size()) > 1) {
      return boxes.size() > other.boxes.size() ? merged().and(other) : and(other.merged());
    }
    List<Box> shared = new ArrayList<>();
    for (Box box : boxes) {
      other.boxes.stream().map(box::intersect).filter(b -> !b.isEmpty()).forEach(shared::add);
    }
    return new BoxCover(shared, exact && other.exact);
  }

  private BoxCover merged() {
    return new BoxCover(List.of(Box.around(boxes)), false);
  }

  private long weight() {
    return boxes.stream().mapToLong(Box::weight).sum();
  }
}
