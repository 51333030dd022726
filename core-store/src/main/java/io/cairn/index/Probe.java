package io.cairn.index;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.schema.Column;
import io.cairn.schema.Condition;
import io.cairn.schema.KeyPart;
import io.cairn.schema.KeySelection;
import io.cairn.schema.RowKey;
import io.cairn.schema.Schema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One way to find the rows that pass a condition: each of them has a cell that one of the terms
 * finds. Other rows may have one too, so whoever reads them still tests the condition.
 */
public record Probe(List<ProbeTerm> terms) implements Serializable {

  /**
   * The ways that there are for a condition.
   *
   * @param indexes those of the schema's columns, by their positions
   */
  public static List<Probe> allFor(
      Condition condition, Schema schema, Map<Integer, Index> indexes) {
    List<Probe> probes = new ArrayList<>();
    for (int column : condition.columns().distinct().toArray()) {
      Index index = indexes.get(column);
      if (index != null) {
        term(condition, schema, column, index).ifPresent(it -> probes.add(new Probe(List.of(it))));
      }
    }
    probes.addAll(acrossColumns(condition, schema, indexes));
    return probes;
  }

  private static Optional<ProbeTerm> term(
      Condition condition, Schema schema, int column, Index index) {
    // With every other column in the key, the row that is NULL outside its key is any in which this
    // column is NULL. Those have no entry.
    List<Column> others = new ArrayList<>(schema.columns());
    others.replaceAll(Column::inKey);
    others.set(column, schema.column(column));
    RowKey byValue = new RowKey(List.of(KeyPart.ascending(column, index.type())));
    Schema sorted = new Schema(others, byValue);
    if (condition.mayBeOfBareKey(true, sorted)) {
      return Optional.empty();
    }
    KeyRanges values = KeySelection.of(sorted, condition).ranges();
    return values.equals(KeyRanges.ALL)
        ? Optional.empty()
        : Optional.of(new ProbeTerm(schema.column(column), index, EntryKeys.of(values)));
  }

  /** An OR of tests of several columns has a way if each of its sides has one. */
  private static List<Probe> acrossColumns(
      Condition condition, Schema schema, Map<Integer, Index> indexes) {
    if (condition instanceof Condition.And) {
      return condition.terms().stream()
          .flatMap(term -> acrossColumns(term, schema, indexes).stream())
          .toList();
    }
    if (!(condition instanceof Condition.Or) || condition.columns().distinct().count() < 2) {
      return List.of();
    }
    Map<Column, List<ProbeTerm>> byColumn = new LinkedHashMap<>();
    for (Condition side : condition.terms()) {
      List<Probe> ways = allFor(side, schema, indexes);
      if (ways.isEmpty()) {
        return List.of();
      }
      for (ProbeTerm term : ways.get(0).terms()) {
        byColumn.computeIfAbsent(term.column(), unused -> new ArrayList<>()).add(term);
      }
    }
    return List.of(new Probe(byColumn.values().stream().map(Probe::union).toList()));
  }

  private static ProbeTerm union(List<ProbeTerm> terms) {
    List<KeyRange> keys = terms.stream().flatMap(term -> term.keys().ranges().stream()).toList();
    return new ProbeTerm(terms.get(0).column(), terms.get(0).index(), new KeyRanges(keys));
  }
}
