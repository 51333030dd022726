package io.cairn.it.benchmark;

import io.cairn.cli.demo.CallRecords;
import java.util.List;
import java.util.stream.Stream;

/** A column outside the key. Its name is its qualifier too, and its type is in SQL. */
record Column(String family, String name, String type) {
  static final List<Column> CALLS = parse(CallRecords.DDL).stream().skip(1).toList();

  /** The columns of a list such as {@code secs int, city string}, in the usual family. */
  static List<Column> parse(String ddl) {
    return Stream.of(ddl.split(", "))
        .map(column -> column.split(" "))
        .map(words -> new Column(Inputs.FAMILY, words[0], words[1]))
        .toList();
  }

  Column in(String otherFamily) {
    return new Column(otherFamily, name, type);
  }

  String target() {
    return family + ":" + name;
  }
}
