package io.cairn.schema;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The rows whose key columns each hold one of a set of values, given as positions in the column's
 * {@link ValueSpace}. A column that is not listed may hold any.
 */
record Box(Map<Integer, KeyRanges> values) {
  static final Box ALL = new Box(Map.of());

  /** The smallest box around some, of which there is at least one. */
  static Box around(List<Box> boxes) {
    Map<Integer, KeyRanges> values = new HashMap<>();
    for (int column : boxes.get(0).values.keySet()) {
      if (boxes.stream().allMatch(box -> box.values.containsKey(column))) {
        List<KeyRange> intervals = new ArrayList<>();
        boxes.stream()
            .map(box -> box.values.getOrDefault(column, KeyRanges.ALL))
            .forEach(set -> intervals.addAll(set.ranges()));
        values.put(column, new KeyRanges(intervals));
      }
    }
    return new Box(values);
  }

  Box with(int column, KeyRanges set) {
    Map<Integer, KeyRanges> changed = new HashMap<>(values);
    changed.put(column, set);
    return new Box(changed);
  }

  Box intersect(Box other) {
    Map<Integer, KeyRanges> shared = new HashMap<>(values);
    other.values.forEach((column, set) -> shared.merge(column, set, KeyRanges::intersect));
    return new Box(shared);
  }

  boolean isEmpty() {
    return values.values().stream().anyMatch(KeyRanges::isEmpty);
  }

  /** A measure of the work that the box takes. */
  long weight() {
    return 1 + values.values().stream().mapToLong(set -> set.ranges().size()).sum();
  }
}
