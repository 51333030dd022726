package io.cairn.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.schema.Condition.Constant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Key ranges against evaluating the condition on each row. */
class KeySelectionPropertyTest {
  /** In this order AND is the least of its terms, and OR the greatest. */
  private enum Truth {
    FALSE,
    NULL,
    TRUE;

    static Truth of(boolean value) {
      return value ? TRUE : FALSE;
    }
  }

  @Property(seed = "1", tries = 500)
  void orderedKeys(@ForAll long seed) {
    RandomRows random = new RandomRows(seed);
    check(random.orderedSchema(), random);
  }

  @Property(seed = "2", tries = 500)
  void keysWithFunctions(@ForAll long seed) {
    RandomRows random = new RandomRows(seed);
    check(random.spreadSchema(), random);
  }

  @Property(seed = "3", tries = 1000)
  void mappedKeys(@ForAll long seed) {
    RandomRows random = new RandomRows(seed);
    check(random.mappedSchema(), random);
  }

  private static void check(Schema schema, RandomRows random) {
    Map<ByteString, List<Object>> rows = new HashMap<>();
    for (int i = 0; i < 100; i++) {
      List<Object> row = random.row(schema);
      try {
        rows.put(RandomRows.encode(schema, row), row);
      } catch (BadValueException e) {
        assertThat(e).hasMessageFindingMatch("is empty|could not be read back|finer than");
      }
    }
    for (int i = 0; i < 10; i++) {
      Condition condition = RandomConditions.of(schema, random, random.below(4));
      KeySelection selection = KeySelection.of(schema, condition, random.oneOf(List.of(2, 7, 400)));
      List<List<Object>> wrong = new ArrayList<>();
      rows.forEach(
          (key, row) -> {
            boolean passes = evaluate(condition, row) == Truth.TRUE;
            boolean read = selection.ranges().contains(key);
            if (passes ? !read : read && selection.exact()) {
              wrong.add(row);
            }
          });
      assertThat(wrong).as("%s where %s gave %s", schema.key(), condition, selection).isEmpty();
    }
  }

  private static Truth evaluate(Condition condition, List<Object> row) {
    if (condition instanceof Condition.And and) {
      return and.terms().stream().map(t -> evaluate(t, row)).min(Truth::compareTo).orElseThrow();
    }
    if (condition instanceof Condition.Or or) {
      return or.terms().stream().map(t -> evaluate(t, row)).max(Truth::compareTo).orElseThrow();
    }
    if (condition instanceof Condition.Not not) {
      Truth term = evaluate(not.term(), row);
      return term == Truth.NULL ? term : Truth.of(term == Truth.FALSE);
    }
    if (condition instanceof Condition.In in) {
      return Truth.of(in.values().stream().anyMatch(v -> compare(row.get(in.column()), v) == 0));
    }
    if (condition instanceof Condition.StartsWith start) {
      return Truth.of(
          KeyRange.prefix(start.prefix())
              .contains(RandomConditions.bytes(row.get(start.column())).view()));
    }
    if (condition instanceof Condition.Comparison comparison) {
      int order = compare(row.get(comparison.column()), comparison.value());
      return Truth.of(
          switch (comparison.operator()) {
            case LESS -> order < 0;
            case AT_MOST -> order <= 0;
            case GREATER -> order > 0;
            case AT_LEAST -> order >= 0;
          });
    }
    if (condition == Constant.OPAQUE) {
      return Truth.values()[Math.floorMod(row.hashCode(), 3)];
    }
    return condition instanceof Constant constant ? Truth.valueOf(constant.name()) : Truth.FALSE;
  }

  private static int compare(Object left, Object right) {
    boolean floating = left instanceof Float || left instanceof Double;
    return floating && ((Number) left).doubleValue() == ((Number) right).doubleValue()
        ? 0
        : RandomRows.compare(left, right);
  }
}
