package io.cairn.it.benchmark;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * An input of ImportTsv, whose first field is the row key.
 *
 * @param name for the logs
 * @param qualifiers those of the other fields
 * @param sparse whether an empty field gives no cell
 */
record Tsv(String name, Path file, List<String> qualifiers, boolean sparse) {
  private static final long TIMESTAMP = 1_710_000_000_000L;

  /** What both sides are told. */
  List<String> options(Path output) {
    return List.of(
        qualifiers.stream()
            .map(qualifier -> "," + Inputs.FAMILY + ":" + qualifier)
            .collect(Collectors.joining("", "-Dimporttsv.columns=HBASE_ROW_KEY", "")),
        "-Dimporttsv.skip.empty.columns=" + sparse,
        "-Dimporttsv.timestamp=" + TIMESTAMP,
        "-Dimporttsv.bulk.output=" + output);
  }
}
