package io.cairn.it.benchmark;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The rows of a shape as tab-separated text with no header, the key first.
 *
 * @param name the shape and the number of rows
 */
record Tsv(String name, Path file, Shape shape) {
  static final long TIMESTAMP = 1_710_000_000_000L;
  private static final long KEYED_BYTES = 100_000_000;

  /** A file of the first keys: so many, or as many as 100 MB of rows have. */
  Path keys(Workspace workspace, int most) throws IOException {
    List<String> keys = new ArrayList<>();
    try (BufferedReader in = Files.newBufferedReader(file)) {
      long read = 0;
      for (String line;
          keys.size() < most && read < KEYED_BYTES && (line = in.readLine()) != null;
          read += line.length()) {
        keys.add(line.substring(0, line.indexOf('\t')));
      }
    }
    return Files.write(workspace.scratch(name + "-keys"), keys);
  }

  /** The fields of a line in an older version, which has other numbers and the same text. */
  String[] fields(String line, int age) {
    String[] fields = line.split("\t", -1);
    for (int at = 1; age > 0 && at < fields.length; at++) {
      String text = fields[at];
      fields[at] =
          switch (text.isEmpty() ? "" : shape.columns.get(at - 1).type()) {
            case "int", "bigint" -> Long.toString(Long.parseLong(text) + age);
            case "double" -> Double.toString(Double.parseDouble(text) + age);
            default -> text;
          };
    }
    return fields;
  }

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
