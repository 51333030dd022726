package io.cairn.cli.shell;

import io.cairn.api.Query;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cli.shell.Printer.Printable;
import io.cairn.cli.shell.syntax.FilterParser;
import io.cairn.cli.shell.syntax.Value;
import io.cairn.error.Names;
import io.cairn.table.TableDescriptor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The options that get, scan and count share: which cells are read, and how they are printed. */
final class Selection {
  private final Query<?> query;
  private final TableDescriptor table;
  private final Map<List<ByteString>, Formatter> formatters = new HashMap<>();
  private final Formatter formatter;
  private final long longestValue;

  /** Takes its options, and narrows the query by them. */
  Selection(Query<?> query, Options options, TableDescriptor table, boolean reversed) {
    this.query = query;
    this.table = table;
    formatter = options.take("FORMATTER").map(Formatter::of).orElse(Formatter.BINARY);
    longestValue = options.take("MAXLENGTH").map(Value::number).orElse(-1L);
    options.take("COLUMNS", "COLUMN").ifPresent(columns -> columns.list().forEach(this::add));
    options.take("VERSIONS").ifPresent(versions -> query.versions(versions.integer(1)));
    options.take("TIMESTAMP").ifPresent(timestamp -> query.timestamp(timestamp.timestamp()));
    options.take("TIMERANGE").ifPresent(this::setTimeRange);
    options.take("FILTER").ifPresent(text -> query.filter(FilterParser.parse(text, reversed)));
    options.refuse("AUTHORIZATIONS", "FORMATTER_CLASS");
    options.ignore("CACHE", "CACHE_BLOCKS", "CONSISTENCY", "REGION_REPLICA_ID", "ATTRIBUTES");
  }

  /** Asks for a family or a column, which may have the name of a formatter after it. */
  void add(Value text) {
    int last = text.indexOf(':', 0);
    Optional<Formatter> own = Optional.empty();
    for (int next; last >= 0 && (next = text.indexOf(':', last + 1)) >= 0; last = next) {
      own = Formatter.find(text.part(next + 1, text.bytes().length).word());
    }
    ColumnName column = ColumnName.of(own.isPresent() ? text.part(0, last) : text, table);
    own.ifPresent(it -> formatters.put(List.of(column.family().bytes(), column.qualifier()), it));
    if (column.isWholeFamily()) {
      query.family(column.family().name());
    } else {
      query.column(column.family().name(), column.qualifier().array());
    }
  }

  private void setTimeRange(Value range) {
    List<Value> ends = range.list();
    if (ends.size() != 2) {
      throw range.mistake("expected two timestamps, as in [from, before]");
    }
    range.blame(() -> query.timeRange(ends.get(0).timestamp(), ends.get(1).timestamp()));
  }

  /** A formatter of numbers is meant for the values alone. */
  String name(ByteView bytes) {
    return (formatter == Formatter.TEXT ? formatter : Formatter.BINARY).format(bytes);
  }

  String column(Cell cell) {
    return name(cell.family()) + ":" + name(cell.qualifier());
  }

  /** A value can be long, and one that is spelled as bytes needs no second look. */
  Printable value(Cell cell) {
    Formatter chosen =
        formatters.isEmpty()
            ? formatter
            : formatters.getOrDefault(
                List.of(cell.family().copy(), cell.qualifier().copy()), formatter);
    String value = chosen.format(cell.value());
    boolean cut = longestValue >= 0 && value.length() > longestValue;
    String shown = cut ? value.substring(0, (int) longestValue) : value;
    return new Printable(chosen == Formatter.BINARY ? shown : Names.printable(shown));
  }
}
