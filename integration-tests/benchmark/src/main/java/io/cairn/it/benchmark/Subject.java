package io.cairn.it.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;

/**
 * A table or a snapshot for a side to read.
 *
 * @param source a path or a URI
 * @param keys a file of keys to get, or the empty string
 * @param warmUps the runs of each workload that are not timed
 */
record Subject(String name, Object source, Shape shape, Object keys, int warmUps) {
  static final int WARM_UP_RUNS = 3;

  Subject(String name, Object source, Shape shape) {
    this(name, source, shape, "", WARM_UP_RUNS);
  }

  /** The mapping has its columns in the order of HBase's cells, which its side relies on. */
  List<Object> arguments() {
    String mapping =
        shape.columns.stream()
            .sorted(Comparator.comparing(Column::target))
            .map(column -> ", %s %s %s".formatted(column.name(), column.type(), column.target()))
            .collect(joining("", Shape.KEY + " string :key", ""));
    return List.of(name, source, mapping, keys, warmUps);
  }
}
