package io.cairn.it.benchmark;

import static java.util.stream.Collectors.joining;

import io.cairn.cli.demo.CallRecords;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A kind of table: a string key, typed columns, four regions, and seeded rows in random order. */
enum Shape {
  CALLS("calls", 1, Column.CALLS, ShapeLines::calls),
  FLIGHTS("flights", 1, Flights.COLUMNS, Flights::write, Flights.SPLITS),
  TINY("one tiny cell", 1, Column.parse("v tinyint"), ShapeLines::tiny),
  SPARSE("100 sparse columns", 5, numbered(100), ShapeLines.sparse(100)),
  WIDE("200 sparse columns", 5, numbered(200), ShapeLines.sparse(200)),
  LARGE("1 KB values", 8, Column.parse("text string"), ShapeLines.text(1 << 10)),
  HUGE("100 KB values", 1000, Column.parse("text string"), ShapeLines.text(100 << 10)),
  LONG_KEYS("200-byte keys", 3, Column.CALLS, ShapeLines.LONG_KEYS, ShapeLines.LONG_KEY_SPLITS),
  FAMILIES("three families", 1, inThreeFamilies(), ShapeLines::calls),
  SKEWED("half under one prefix", 2, Column.CALLS, ShapeLines.SKEWED);

  static final String KEY = CallRecords.KEY;

  final String description;

  /** Chosen so that the shapes have about as many bytes, or the peer takes about as long. */
  private final int callsForRow;

  @SuppressWarnings("ImmutableEnumChecker")
  final List<Column> columns;

  @SuppressWarnings("ImmutableEnumChecker")
  final List<String> splits;

  @SuppressWarnings("ImmutableEnumChecker")
  private final ShapeLines lines;

  Shape(String description, int callsForRow, List<Column> columns, ShapeLines lines) {
    this(description, callsForRow, columns, lines, Inputs.SPLITS);
  }

  Shape(
      String description,
      int callsForRow,
      List<Column> columns,
      ShapeLines lines,
      List<String> splits) {
    this.description = description;
    this.callsForRow = callsForRow;
    this.columns = columns;
    this.lines = lines;
    this.splits = splits;
  }

  /** As many rows as stand for {@code --rows} calls. */
  long rows(Inputs inputs) {
    return inputs.rows() / callsForRow;
  }

  Tsv tsv(Inputs inputs) throws IOException, InterruptedException {
    return tsv(inputs, rows(inputs));
  }

  /** The flights data may have fewer rows. */
  Tsv tsv(Inputs inputs, long rows) throws IOException, InterruptedException {
    String name = this + "-" + rows;
    String text = (this == FAMILIES ? CALLS : this) + "-" + rows + ".tsv";
    Path file = inputs.workspace().input(text, path -> lines.write(inputs, rows, path));
    return new Tsv(name, file, this);
  }

  /** Whether some fields are empty. Those are NULL, and give no cell. */
  boolean sparse() {
    return this == SPARSE || this == WIDE;
  }

  List<String> families() {
    return columns.stream().map(Column::family).distinct().sorted().toList();
  }

  /** The key and the columns, for Spark. */
  String ddl() {
    return list("", column -> "");
  }

  /** The same with each column's family, for {@code --schema}. */
  String schema() {
    return list("", column -> " family " + column.family());
  }

  /** The hbase-spark mapping. The suffix is {@code #s} for values as text, or else empty. */
  String mapping(String suffix) {
    return list(" :key", column -> " " + column.target() + suffix);
  }

  private String list(String afterKey, Function<Column, String> after) {
    return columns.stream()
        .map(column -> ", " + column.name() + " " + column.type() + after.apply(column))
        .collect(joining("", KEY + " string" + afterKey, ""));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static List<Column> numbered(int count) {
    return IntStream.range(0, count)
        .mapToObj(column -> new Column(Inputs.FAMILY, "c" + column, "int"))
        .toList();
  }

  private static List<Column> inThreeFamilies() {
    return IntStream.range(0, Column.CALLS.size())
        .mapToObj(column -> Column.CALLS.get(column).in(List.of("d", "e", "f").get(column / 3)))
        .toList();
  }
}
