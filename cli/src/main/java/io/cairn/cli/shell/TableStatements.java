package io.cairn.cli.shell;

import io.cairn.cell.SplitPoints;
import io.cairn.cli.shell.syntax.Value;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.schema.Schema;
import io.cairn.table.Amendment;
import io.cairn.table.Commit;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import io.cairn.warehouse.QualifiedName;
import io.cairn.warehouse.Warehouse;
import java.io.IOException;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The statements that make, change, list and end tables. */
record TableStatements(Tables tables, Printer printer) {
  void create(Arguments arguments) throws IOException {
    Value table = arguments.next("a table");
    QualifiedName name = tables.newName(table);
    Definition definition = new Definition(null);
    PreSplit regions = new PreSplit();
    arguments.rest("a family").forEach(argument -> definition.apply(argument, regions::take));
    Warehouse warehouse = tables.warehouse();
    Commit commit =
        Commit.create(definition.descriptor(table)).regions(regions.resolve(warehouse.conf()));
    TableLog.at(warehouse.place(name), warehouse.conf()).commit(commit);
    noteIgnored(definition);
    printer.line("Created table " + Tables.textOf(name));
  }

  void alter(Arguments arguments) throws IOException {
    Value name = arguments.next("a table");
    OpenTable table = tables.get(name);
    TableVersion version = table.version();
    Definition definition = new Definition(version.descriptor());
    arguments
        .rest("a family or a setting")
        .forEach(argument -> definition.apply(argument, options -> {}));
    TableDescriptor altered = definition.descriptor(name);
    if (version.descriptor().losesFamilyIn(altered)) {
      table.settle();
    }
    table.close();
    if (!altered.equals(version.descriptor())) {
      table.log().commit(Commit.alter(version, altered));
    }
    noteIgnored(definition);
    printer.line("Done.");
  }

  private void noteIgnored(Definition definition) {
    if (!definition.ignored().isEmpty()) {
      printer.note(
          "without effect in Cairn, and not kept: " + String.join(", ", definition.ignored()));
    }
  }

  void describe(Arguments arguments) throws IOException {
    OpenTable table = tables.get(arguments.last("a table"));
    TableDescriptor descriptor = table.version().descriptor();
    printer.line("Table " + table + " is " + (table.isDisabled() ? "DISABLED" : "ENABLED"));
    String settings =
        ", {CONFIGURATION => " + Printer.hash(new TreeMap<>(descriptor.properties())) + "}";
    printer.line(table + (descriptor.properties().isEmpty() ? "" : settings));
    Schema schema = descriptor.schema();
    if (schema != null) {
      printer.line("SCHEMA " + schema);
    }
    printer.list(
        "COLUMN FAMILIES DESCRIPTION",
        Family.inCellOrder(descriptor.families()).stream()
            .map(FamilyAttributes::describe)
            .toList());
  }

  void list(Arguments arguments) throws IOException {
    Predicate<String> wanted = arguments.pattern();
    printer.list(
        "TABLE",
        tables.all().stream()
            .map(Tables::textOf)
            .filter(
                name ->
                    wanted.test(name)
                        || (!name.contains(":") && wanted.test(Tables.DEFAULT + ":" + name)))
            .toList());
  }

  void exists(Arguments arguments) throws IOException {
    Value table = arguments.last("a table");
    boolean exists = tables.warehouse().table(tables.nameOf(table)).isPresent();
    printer.line("Table " + table.text() + (exists ? " does exist" : " does not exist"));
  }

  void getTable(Arguments arguments) throws IOException {
    tables.get(arguments.last("a table"));
  }

  void drop(Arguments arguments) throws IOException {
    OpenTable table = tables.get(arguments.last("a table"));
    requireDisabled(table);
    table.close();
    table.log().drop();
  }

  static void requireDisabled(OpenTable table) throws IOException {
    if (!table.isDisabled()) {
      throw new CairnException(
          "table " + Names.quote(table.toString()) + " is enabled: disable it first");
    }
  }

  void truncate(Arguments arguments, boolean keepsRegions) throws IOException {
    OpenTable table = tables.get(arguments.last("a table"));
    table.close();
    setDisabled(table, false);
    Commit commit = Commit.truncate(table.version().descriptor());
    table.log().commit(keepsRegions ? commit : commit.regions(SplitPoints.NONE));
    printer.line("Truncated table " + table);
  }

  void setDisabled(Arguments arguments, boolean disabled) throws IOException {
    setDisabled(tables.get(arguments.last("a table")), disabled);
  }

  private static void setDisabled(OpenTable table, boolean disabled) throws IOException {
    if (table.isDisabled() != disabled) {
      if (disabled) {
        table.settle();
      }
      table
          .log()
          .commit(
              Commit.amend(table.version(), disabled ? Amendment.disable() : Amendment.enable()));
    }
  }

  void tellIfDisabled(Arguments arguments, boolean disabled) throws IOException {
    printer.line(String.valueOf(tables.get(arguments.last("a table")).isDisabled() == disabled));
  }
}
