package io.cairn.cli.shell;

import io.cairn.Table;
import io.cairn.api.Get;
import io.cairn.api.Row;
import io.cairn.api.Rows;
import io.cairn.api.Scan;
import io.cairn.cell.Cell;
import io.cairn.cell.FlatCursor;
import io.cairn.cli.shell.syntax.Value;
import java.io.IOException;
import java.util.List;

/** {@code get}, {@code scan} and {@code count}, which work beside any writer. */
record ReadStatements(Tables tables, Printer printer) {
  private static final long DEFAULT_INTERVAL = 1000;

  void get(Arguments arguments) throws IOException {
    Table table = tables.get(arguments.next("a table")).reader();
    Value key = arguments.next("a row key");
    Get get = new Get(RowKeys.of(key));
    List<Value> columns = arguments.several();
    Options options = arguments.options();
    Selection selection = new Selection(get, options, table.descriptor(), false);
    columns.forEach(selection::add);
    options.finish();
    Row row = table.get(get);
    printer.columns("COLUMN", "CELL");
    for (FlatCursor cells = row.cursor(); cells.next(); ) {
      Cell cell = cells.cell();
      printer.cell(" " + selection.column(cell), "", cell.timestamp(), selection.value(cell));
    }
    printer.count(row.isEmpty() ? 0 : 1);
  }

  void getCounter(Arguments arguments) throws IOException {
    Table table = tables.get(arguments.next("a table")).reader();
    Get get = new Get(RowKeys.of(arguments.next("a row key")));
    ColumnName column = ColumnName.of(arguments.last("a column"), table.descriptor());
    String family = column.family().name();
    Row row = table.get(get.column(family, column.qualifier().array()));
    printer.line(
        row.isEmpty()
            ? "No counter found at specified coordinates"
            : "COUNTER VALUE = " + row.counter(family, column.qualifier().array()));
  }

  void scan(Arguments arguments) throws IOException {
    Table table = tables.get(arguments.next("a table")).reader();
    Options options = arguments.options();
    Scan scan = rangeOf(options);
    Selection selection = new Selection(scan, options, table.descriptor(), scan.isReversed());
    options.finish();
    long count = 0;
    try (Rows<Row> rows = table.scan(scan)) {
      printer.columns("ROW", "COLUMN+CELL");
      for (Row row; (row = rows.next()) != null; count++) {
        RowKeys.checkNotInterrupted();
        String key = " " + selection.name(row.key().view());
        for (FlatCursor cells = row.cursor(); cells.next(); ) {
          Cell cell = cells.cell();
          String column = "column=" + selection.column(cell) + ", ";
          printer.cell(key, column, cell.timestamp(), selection.value(cell));
        }
      }
    }
    printer.count(count);
  }

  void count(Arguments arguments) throws IOException {
    Table table = tables.get(arguments.next("a table")).reader();
    Value bare = arguments.optional().orElse(null);
    Options options = arguments.options();
    Value given = options.take("INTERVAL").orElse(bare);
    long interval = given == null ? DEFAULT_INTERVAL : given.number(1, Long.MAX_VALUE);
    Scan scan = rangeOf(options);
    Selection selection = new Selection(scan, options, table.descriptor(), scan.isReversed());
    options.finish();
    printer.count(
        RowKeys.forEach(
            table,
            scan,
            (key, count) -> {
              if (count % interval == 0) {
                printer.line("Current count: " + count + ", row: " + selection.name(key.view()));
                printer.out().flush();
              }
            }));
  }

  private static Scan rangeOf(Options options) {
    Scan scan = new Scan();
    options.take("STARTROW").ifPresent(row -> scan.startAt(row.bytes()));
    options.take("STOPROW", "ENDROW").ifPresent(row -> scan.stopBefore(row.bytes()));
    options.take("ROWPREFIXFILTER").ifPresent(prefix -> scan.prefix(prefix.bytes()));
    // As in HBase's shell, a limit below 1 is none.
    options.take("LIMIT").map(Value::number).filter(limit -> limit > 0).ifPresent(scan::limit);
    options.refuse("RAW", "ALL_METRICS", "METRICS");
    options.ignore("BATCH", "MAX_RESULT_SIZE", "ALLOW_PARTIAL_RESULTS", "READ_TYPE");
    return options.flag("REVERSED") ? scan.reversed() : scan;
  }
}
