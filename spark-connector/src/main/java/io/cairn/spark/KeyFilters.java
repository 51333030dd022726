package io.cairn.spark;

import io.cairn.cell.KeyRanges;
import io.cairn.schema.Condition;
import io.cairn.schema.KeySelection;
import io.cairn.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.connector.expressions.filter.Predicate;

/**
 * What a query's filters mean for its scan.
 *
 * @param used the filters that the ranges may be narrowed by
 * @param left those that Spark must still evaluate
 */
record KeyFilters(KeyRanges ranges, List<Predicate> used, List<Predicate> left) {
  static final KeyFilters NONE = new KeyFilters(KeyRanges.ALL, List.of(), List.of());

  /**
   * @param wellFormed whether every stored key is known to have the schema's shape. If not, Spark
   *     keeps all filters, so that a key that does not fit fails the query instead of passing.
   */
  static KeyFilters of(List<Predicate> filters, Schema schema, boolean wellFormed) {
    List<Condition> onKeysAlone = new ArrayList<>();
    List<Condition> onKeys = new ArrayList<>();
    List<Predicate> used = new ArrayList<>();
    List<Predicate> left = new ArrayList<>();
    for (Predicate filter : filters) {
      Conditions translation = new Conditions(schema);
      Condition condition = translation.translate(filter);
      if (translation.sawKey()) {
        used.add(filter);
        onKeys.add(condition);
      }
      if (translation.sawKey() && translation.isComplete()) {
        onKeysAlone.add(condition);
      } else {
        left.add(filter);
      }
    }
    KeySelection selection = KeySelection.of(schema, new Condition.And(onKeysAlone));
    KeyRanges ranges = selection.ranges();
    if (onKeys.size() > onKeysAlone.size()) {
      ranges = ranges.intersect(KeySelection.of(schema, new Condition.And(onKeys)).ranges());
    }
    return new KeyFilters(ranges, used, selection.exact() && wellFormed ? left : filters);
  }
}
