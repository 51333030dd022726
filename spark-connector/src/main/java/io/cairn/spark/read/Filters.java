package io.cairn.spark.read;

import io.cairn.cell.KeyRanges;
import io.cairn.schema.Condition;
import io.cairn.schema.KeySelection;
import io.cairn.schema.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.types.DataTypes;

/**
 * What a query's filters mean for its scan. Spark keeps those that the ranges do not settle, even
 * where the scan tests them too: it prunes a join at run time only by a side with a filter in
 * sight.
 *
 * @param onKeys what the ranges were made from
 * @param onRows what the scan tests in each row that it reads
 * @param used the filters that narrow the scan in either way
 * @param left those that Spark must still evaluate
 */
record Filters(
    KeyRanges ranges,
    Condition onKeys,
    Condition onRows,
    List<Predicate> used,
    List<Predicate> left) {
  static final Filters NONE =
      new Filters(
          KeyRanges.ALL, Condition.Constant.TRUE, Condition.Constant.TRUE, List.of(), List.of());

  private record Translated(Predicate filter, Condition condition, boolean keyAlone) {}

  /**
   * @param wellFormed whether every stored key is known to have the schema's shape. If not, the
   *     ranges settle nothing, so that a key that does not fit fails the query instead of passing.
   */
  static Filters of(List<Predicate> filters, Schema schema, boolean wellFormed) {
    List<Translated> all = new ArrayList<>();
    List<Condition> onKeysAlone = new ArrayList<>();
    List<Condition> onKeys = new ArrayList<>();
    for (Predicate filter : filters) {
      Conditions translation = new Conditions(schema);
      Condition condition = translation.translate(filter);
      long keyTests = condition.columns().filter(i -> schema.column(i).isKey()).count();
      boolean keyAlone = translation.isComplete() && keyTests == condition.columns().count();
      all.add(new Translated(filter, condition, keyAlone));
      if (keyAlone) {
        onKeysAlone.add(condition);
      }
      if (keyAlone || keyTests > 0) {
        onKeys.add(condition);
      }
    }
    KeySelection selection = KeySelection.of(schema, new Condition.And(onKeysAlone));
    KeyRanges ranges = selection.ranges();
    if (onKeys.size() > onKeysAlone.size()) {
      ranges = ranges.intersect(KeySelection.of(schema, new Condition.And(onKeys)).ranges());
    }
    boolean settled = selection.exact() && wellFormed;
    List<Translated> left = all.stream().filter(one -> !(settled && one.keyAlone())).toList();
    return new Filters(
        ranges,
        new Condition.And(onKeys),
        worthTesting(left),
        all.stream()
            .filter(one -> one.keyAlone() || testsColumn(one))
            .map(Translated::filter)
            .filter(Filters::canBeShown)
            .toList(),
        left.stream().map(Translated::filter).toList());
  }

  /** Spark infers IS NOT NULL for every join, and alone it seldom drops enough rows to pay. */
  private static Condition worthTesting(List<Translated> filters) {
    List<Translated> tests = filters.stream().filter(Filters::testsColumn).toList();
    return tests.stream().allMatch(one -> one.filter().name().equals("IS_NOT_NULL"))
        ? Condition.Constant.TRUE
        : new Condition.And(tests.stream().map(Translated::condition).toList());
  }

  /** Spark prints the filters that a scan uses, and fails at a binary constant that is NULL. */
  private static boolean canBeShown(Predicate filter) {
    Deque<Expression> pending = new ArrayDeque<>(List.of(filter));
    while (!pending.isEmpty()) {
      Expression next = pending.remove();
      if (next instanceof Literal<?> literal
          && literal.value() == null
          && literal.dataType().equals(DataTypes.BinaryType)) {
        return false;
      }
      pending.addAll(List.of(next.children()));
    }
    return true;
  }

  private static boolean testsColumn(Translated filter) {
    return filter.condition().columns().findAny().isPresent();
  }
}
