package io.cairn.load;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.schema.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds columns by their {@linkplain FieldNames#fold folded} names, in constant time. */
final class ColumnsByName {
  private final List<Column> columns;
  private final Map<String, Integer> positions = new HashMap<>();

  ColumnsByName(List<Column> columns) {
    this.columns = List.copyOf(columns);
    for (int i = 0; i < columns.size(); i++) {
      positions.putIfAbsent(FieldNames.fold(columns.get(i).name()), i);
    }
  }

  List<Column> list() {
    return columns;
  }

  boolean has(String name) {
    return positionOf(name) < columns.size();
  }

  /** The number of columns, if none has this name. */
  int positionOf(String name) {
    return positions.getOrDefault(FieldNames.fold(name), columns.size());
  }

  Optional<Column> find(String name) {
    return has(name) ? Optional.of(columns.get(positionOf(name))) : Optional.empty();
  }

  Column require(String name) {
    return find(name).orElseThrow(() -> unknown(name));
  }

  UsageException unknown(String name) {
    return Names.unknown("column", name, columns.stream().map(Column::name).toList());
  }
}
