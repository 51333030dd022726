package io.cairn.it.benchmark;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The rows of a shape as tab-separated text with no header, the key first.
 *
 * @param name the shape and the number of rows
 */
record Tsv(String name, Path file, Shape shape) {
  static final long TIMESTAMP = 1_710_000_000_000L;

  /** What ImportTsv and {@code cairn importtsv} are both told. */
  List<String> options(Object output) {
    return List.of(
        shape.columns.stream()
            .map(column -> "," + column.target())
            .collect(Collectors.joining("", "-Dimporttsv.columns=HBASE_ROW_KEY", "")),
        "-Dimporttsv.skip.empty.columns=" + shape.sparse(),
        "-Dimporttsv.timestamp=" + TIMESTAMP,
        "-Dimporttsv.bulk.output=" + output);
  }
}
