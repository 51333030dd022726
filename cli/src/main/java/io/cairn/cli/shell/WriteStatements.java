package io.cairn.cli.shell;

import io.cairn.Table;
import io.cairn.api.Append;
import io.cairn.api.Delete;
import io.cairn.api.Increment;
import io.cairn.api.KeyValue;
import io.cairn.api.Put;
import io.cairn.api.Scan;
import io.cairn.cell.ByteView;
import io.cairn.cli.shell.syntax.Value;
import io.cairn.cli.shell.syntax.Value.Kind;
import io.cairn.store.BufferedMutator;
import io.cairn.table.TableDescriptor;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The statements that change cells. Each but {@code put} is on disk when it returns. */
record WriteStatements(Tables tables, Printer printer, PutQueue puts) {
  void put(Arguments arguments) throws IOException {
    OpenTable table = tables.get(arguments.next("a table"));
    TableDescriptor descriptor = table.version().descriptor();
    Put put = new Put(RowKeys.of(arguments.next("a row key")));
    ColumnName column = ColumnName.of(arguments.next("a column, such as 'f:q'"), descriptor);
    byte[] value = column.encode(arguments.next("a value"), descriptor);
    long timestamp = arguments.optional().map(Value::timestamp).orElse(KeyValue.NOW);
    Options options = arguments.options();
    options.take("TTL").ifPresent(ttl -> put.ttl(Duration.ofMillis(ttl.number(1, Long.MAX_VALUE))));
    finish(options);
    put.add(column.family().name(), column.qualifier().array(), timestamp, value);
    puts.add(table.writer(), put, column);
  }

  void incr(Arguments arguments) throws IOException {
    OpenTable table = tables.get(arguments.next("a table"));
    Increment increment = new Increment(RowKeys.of(arguments.next("a row key")));
    ColumnName column = columnOf(arguments, table);
    String family = column.family().name();
    byte[] qualifier = column.qualifier().array();
    increment.add(family, qualifier, arguments.optional().map(Value::number).orElse(1L));
    finish(arguments.options());
    printer.line(
        "COUNTER VALUE = " + table.writer().increment(increment).counter(family, qualifier));
  }

  void append(Arguments arguments) throws IOException {
    OpenTable table = tables.get(arguments.next("a table"));
    Append append = new Append(RowKeys.of(arguments.next("a row key")));
    ColumnName column = columnOf(arguments, table);
    String family = column.family().name();
    byte[] qualifier = column.qualifier().array();
    append.add(family, qualifier, arguments.next("a value").bytes());
    finish(arguments.options());
    byte[] value = Objects.requireNonNull(table.writer().append(append).value(family, qualifier));
    printer.line("CURRENT VALUE = " + ByteView.of(value));
  }

  private static ColumnName columnOf(Arguments arguments, OpenTable table) throws IOException {
    Value text = arguments.next("a column, such as 'f:q'");
    ColumnName column = ColumnName.of(text, table.version().descriptor());
    if (column.isWholeFamily()) {
      throw text.expected("a column, such as 'f:q'");
    }
    return column;
  }

  /** As since HBase 2, it deletes one version: the newest, or that of the timestamp. */
  void delete(Arguments arguments) throws IOException {
    OpenTable table = tables.get(arguments.next("a table"));
    Delete delete = new Delete(RowKeys.of(arguments.next("a row key")));
    Value text = arguments.next("a column; deleteall deletes a whole row");
    ColumnName column = ColumnName.of(text, table.version().descriptor());
    Optional<Long> timestamp = arguments.optional().map(Value::timestamp);
    finish(arguments.options());
    String family = column.family().name();
    if (!column.isWholeFamily()) {
      delete.version(family, column.qualifier().array(), timestamp.orElse(KeyValue.NOW));
    } else if (timestamp.isPresent()) {
      delete.familyVersion(family, timestamp.get());
    } else {
      delete.family(family);
    }
    table.writer().delete(delete);
  }

  void deleteAll(Arguments arguments) throws IOException {
    OpenTable table = tables.get(arguments.next("a table"));
    Value row = arguments.next("a row key, or {ROWPREFIXFILTER => 'prefix'}");
    Value text = arguments.optional().filter(it -> it.bytes().length > 0).orElse(null);
    ColumnName column = text == null ? null : ColumnName.of(text, table.version().descriptor());
    long upTo = arguments.optional().map(Value::timestamp).orElse(KeyValue.NOW);
    finish(arguments.options());
    if (!row.is(Kind.HASH)) {
      Delete delete = allVersions(RowKeys.of(row), column, upTo);
      table.writer().delete(delete);
      return;
    }
    Options options = new Options(List.of(row));
    Optional<Value> prefix = options.take("ROWPREFIXFILTER");
    options.ignore("CACHE");
    options.finish();
    Scan scan =
        new Scan()
            .prefix(RowKeys.of(prefix.orElseThrow(() -> row.mistake("expected ROWPREFIXFILTER"))));
    Table writer = table.writer();
    try (BufferedMutator deletes = writer.buffered()) {
      RowKeys.forEach(
          writer, scan, (key, count) -> deletes.delete(allVersions(key.array(), column, upTo)));
    }
  }

  private static Delete allVersions(byte[] row, @Nullable ColumnName column, long upTo) {
    Delete delete = new Delete(row, upTo);
    if (column == null) {
      return delete;
    }
    return column.isWholeFamily()
        ? delete.family(column.family().name())
        : delete.column(column.family().name(), column.qualifier().array());
  }

  private static void finish(Options options) {
    options.refuse("VISIBILITY");
    options.ignore("ATTRIBUTES");
    options.finish();
  }
}
