package io.cairn.it.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;

/**
 * A table or a snapshot for a side to read.
 *
 * @param source a path or a URI
 */
record Subject(String name, Object source, Shape shape) {
  /** The mapping has its columns in the order of HBase's cells, which its side relies on. */
  List<Object> arguments() {
    return List.of(
        name,
        source,
        shape.columns.stream()
            .sorted(Comparator.comparing(Column::target))
            .map(column -> ", %s %s %s".formatted(column.name(), column.type(), column.target()))
            .collect(joining("", Shape.KEY + " string :key", "")));
  }
}
