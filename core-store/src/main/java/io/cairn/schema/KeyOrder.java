package io.cairn.schema;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * How rows that pass a condition are sorted by their values, when they come in key order.
 *
 * @param terms the columns that sort them; empty if the key begins with a hash or the like
 * @param fixed the key columns that have one value in all of them, and so fit any order
 */
public record KeyOrder(List<SortColumn> terms, Set<Integer> fixed) {

  public static KeyOrder of(Schema schema, Condition condition) {
    Set<Integer> fixed = new HashSet<>();
    addFixed(schema, condition, fixed);
    List<SortColumn> terms = new ArrayList<>();
    for (KeyPart part : schema.key().parts()) {
      if (part instanceof OrderedPart ordered && !fixed.contains(ordered.column())) {
        terms.add(new SortColumn(ordered.column(), ordered.descending()));
        // The two zeros are equal values, but have separate keys.
        if (schema.column(ordered.column()).type().isFloatingPoint()) {
          break;
        }
      } else if (!isConstant(part, fixed)) {
        break;
      }
    }
    return new KeyOrder(List.copyOf(terms), Set.copyOf(fixed));
  }

  private static void addFixed(Schema schema, Condition condition, Set<Integer> fixed) {
    if (condition instanceof Condition.And) {
      condition.terms().forEach(term -> addFixed(schema, term, fixed));
    } else if (condition instanceof Condition.In in && in.values().size() == 1) {
      Column column = schema.column(in.column());
      if (column.isKey() && !column.type().isFloatingPoint()) {
        fixed.add(in.column());
      }
    }
  }

  /** A mapped part never is: as text, one value can have several forms. */
  private static boolean isConstant(KeyPart part, Set<Integer> fixed) {
    return part instanceof HashPart hash
        ? fixed.containsAll(hash.columns())
        : part instanceof ColumnPart held
            && !(held instanceof MappedPart)
            && fixed.contains(held.column());
  }

  /** Whether the rows are sorted in this way too. */
  public boolean satisfies(List<SortColumn> wanted) {
    List<SortColumn> needed =
        wanted.stream().filter(term -> !fixed.contains(term.column())).toList();
    return needed.size() <= terms.size() && needed.equals(terms.subList(0, needed.size()));
  }

  /** The order of the same rows from last to first. */
  public KeyOrder reversed() {
    return new KeyOrder(
        terms.stream().map(term -> new SortColumn(term.column(), !term.descending())).toList(),
        fixed);
  }
}
