package io.cairn.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs scripts on a warehouse, each in a shell of its own. */
record Shell(Path warehouse) {
  Outcome outcome(String script) {
    return Outcome.withInput(script, "shell", warehouse);
  }

  /** The lines printed, with single spaces, and each cell as {@code [ROW] COLUMN VALUE}. */
  List<String> run(String script) {
    return outcome(script).lines().stream()
        .map(line -> line.replaceAll("column=|,? timestamp=\\d+,|value=", ""))
        .map(line -> line.strip().replaceAll(" +", " "))
        .toList();
  }

  /** The same without headings and counts. */
  List<String> cells(String script) {
    return run(script).stream()
        .filter(line -> !line.matches("ROW COLUMN.CELL|COLUMN CELL|\\d+ row.s.|Created .*|Done."))
        .toList();
  }

  /** The statements that {@code help} lists. */
  List<String> statements() {
    return outcome("help").lines().stream()
        .filter(line -> line.startsWith("  ") && !line.startsWith("  filters"))
        .flatMap(line -> Stream.of(line.strip().replaceFirst(" *[A-Z].*", "").split(", ")))
        .toList();
  }

  String error(String script) {
    return outcome(script).error(1);
  }

  String path(String table) {
    return warehouse.resolve(table).toString();
  }
}
