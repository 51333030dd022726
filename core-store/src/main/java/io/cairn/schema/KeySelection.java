package io.cairn.schema;

import static java.util.stream.Collectors.toMap;

import io.cairn.cell.KeyRanges;
import java.util.List;
import java.util.Map;

/**
 * The keys to read for a filter: no row outside {@code ranges} passes it. If they are {@code
 * exact}, every row inside them whose key has the schema's shape passes it too.
 */
public record KeySelection(KeyRanges ranges, boolean exact) {
  /** About the most ranges that a selection has; beyond that they are wider, and not exact. */
  static final int MOST_RANGES = 100_000;

  public static KeySelection of(Schema schema, Condition condition) {
    return of(schema, condition, MOST_RANGES);
  }

  static KeySelection of(Schema schema, Condition condition, int mostRanges) {
    Map<Integer, ValueSpace> keyColumns =
        schema.key().columns().stream()
            .collect(toMap(i -> i, i -> new ValueSpace(schema.column(i).type())));
    BoxCover cover = BoxCover.of(condition, true, keyColumns);
    boolean tooMany = cover.boxes().size() > mostRanges;
    List<Box> boxes = tooMany ? List.of(Box.around(cover.boxes())) : cover.boxes();
    KeyWalk walk = new KeyWalk(schema, keyColumns);
    for (Box box : boxes) {
      walk.add(box, mostRanges / boxes.size());
    }
    KeyRanges ranges = walk.ranges();
    return new KeySelection(
        ranges, ranges.isEmpty() || (cover.exact() && !tooMany && walk.isExact()));
  }
}
