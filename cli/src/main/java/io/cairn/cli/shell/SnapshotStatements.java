package io.cairn.cli.shell;

import io.cairn.cli.shell.syntax.Value;
import io.cairn.warehouse.QualifiedName;
import io.cairn.warehouse.Snapshots;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The statements about snapshots. */
record SnapshotStatements(Tables tables, Printer printer) {
  private static final String NAME = "a snapshot's name";

  void take(Arguments arguments) throws IOException {
    OpenTable table = tables.get(arguments.next("a table"));
    Value name = arguments.next(NAME);
    Options options = arguments.options();
    options.refuse("TTL");
    options.ignore("SKIP_FLUSH", "MAX_FILESIZE");
    options.finish();
    table.close();
    snapshots().take(table.name(), name.text());
  }

  void list(Arguments arguments) throws IOException {
    Predicate<String> wanted = arguments.pattern();
    List<Snapshots.Entry> found =
        snapshots().list().stream().filter(it -> wanted.test(it.name())).toList();
    printer.columns("SNAPSHOT", "TABLE + CREATION TIME");
    for (Snapshots.Entry snapshot : found) {
      printer.columns(
          " " + snapshot.name(),
          "%s (%s)"
              .formatted(
                  Tables.textOf(snapshot.table()),
                  snapshot.time().truncatedTo(ChronoUnit.SECONDS)));
    }
    printer.count(found.size());
  }

  void delete(Arguments arguments) throws IOException {
    snapshots().delete(find(arguments.last(NAME)));
  }

  void cloneTo(Arguments arguments) throws IOException {
    Snapshots.Entry snapshot = find(arguments.next(NAME));
    QualifiedName table = tables.newName(arguments.last("a new table"));
    snapshots().cloneTo(snapshot, table);
  }

  void restore(Arguments arguments) throws IOException {
    Snapshots.Entry snapshot = find(arguments.last(NAME));
    Optional<OpenTable> table = tables.find(snapshot.table());
    if (table.isPresent()) {
      TableStatements.requireDisabled(table.get());
      table.get().close();
    }
    snapshots().restore(snapshot);
  }

  private Snapshots.Entry find(Value name) throws IOException {
    Optional<Snapshots.Entry> found = snapshots().find(name.text());
    if (found.isEmpty()) {
      throw name.unknown(
          "snapshot", snapshots().list().stream().map(Snapshots.Entry::name).toList());
    }
    return found.get();
  }

  private Snapshots snapshots() {
    return new Snapshots(tables.warehouse());
  }
}
