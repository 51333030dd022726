package io.cairn.cli.shell;

import io.cairn.cli.shell.syntax.Value;
import io.cairn.table.TableLog;
import io.cairn.warehouse.QualifiedName;
import io.cairn.warehouse.Warehouse;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * A warehouse under HBase's names: {@code ns:t} is Spark's {@code ns.t}, and the namespace {@code
 * default} is the warehouse itself.
 */
final class Tables implements Closeable {
  static final String DEFAULT = "default";

  /** Each has threads and files of its own. */
  private static final int MOST_OPEN = 32;

  private final Warehouse warehouse;
  private final Looks looks;
  private final Map<Path, OpenTable> open = new LinkedHashMap<>(MOST_OPEN, 1, true);

  Tables(Warehouse warehouse, Looks looks) {
    this.looks = looks;
    this.warehouse = warehouse;
  }

  Warehouse warehouse() {
    return warehouse;
  }

  static String textOf(QualifiedName table) {
    return table.namespace().isEmpty()
        ? table.name()
        : String.join(":", table.namespace()) + ":" + table.name();
  }

  QualifiedName nameOf(Value table) throws IOException {
    QualifiedName whole = new QualifiedName(List.of(), table.text());
    if (whole.isPath()) {
      return whole;
    }
    QualifiedName name = QualifiedName.of(List.of(table.text().split(":", -1)));
    // To Spark, default is a namespace like any other, and it may have put a table there.
    return name.namespace().equals(List.of(DEFAULT)) && warehouse.table(name).isEmpty()
        ? new QualifiedName(List.of(), name.name())
        : name;
  }

  /** The name for a table that is to be made. */
  QualifiedName newName(Value table) throws IOException {
    QualifiedName name = nameOf(table);
    if (warehouse.source(name).isPresent()) {
      throw table.mistake("this table exists already");
    }
    if (warehouse.namespace(name.namespace()).isEmpty()) {
      throw Value.string(table.at(), String.join(":", name.namespace()))
          .unknown("namespace", namespaces());
    }
    return name;
  }

  /** A table that must exist. */
  OpenTable get(Value table) throws IOException {
    Optional<OpenTable> found = find(nameOf(table));
    if (found.isEmpty()) {
      throw table.unknown("table", all().stream().map(Tables::textOf).toList());
    }
    return found.get();
  }

  Optional<OpenTable> find(QualifiedName name) throws IOException {
    Path folder = warehouse.find(name).orElse(null);
    OpenTable known = open.get(folder);
    if (known != null && !known.isGone()) {
      return Optional.of(known);
    } else if (known != null) {
      release(known);
    } else if (open.size() == MOST_OPEN) {
      release(open.values().iterator().next());
    }
    Optional<TableLog> log = warehouse.table(name);
    if (log.isEmpty()) {
      return Optional.empty();
    }
    OpenTable table = new OpenTable(name, log.get(), warehouse.conf(), looks);
    open.put(log.get().layout().root(), table);
    return Optional.of(table);
  }

  private void release(OpenTable table) throws IOException {
    open.values().remove(table);
    table.close();
  }

  /** Those of the default namespace come first. */
  List<QualifiedName> all() throws IOException {
    List<QualifiedName> tables = new ArrayList<>();
    for (List<String> namespace : warehouse.namespaces()) {
      for (String table : warehouse.tablesIn(warehouse.namespace(namespace).orElseThrow())) {
        tables.add(new QualifiedName(namespace, table));
      }
    }
    return tables;
  }

  List<String> namespaces() throws IOException {
    return warehouse.namespaces().stream()
        .map(parts -> parts.isEmpty() ? DEFAULT : String.join(":", parts))
        .distinct()
        .sorted()
        .toList();
  }

  static List<String> namespaceOf(Value namespace) {
    return namespace.text().equals(DEFAULT) ? List.of() : List.of(namespace.text().split(":", -1));
  }

  /** The folder of a namespace that must exist. */
  Path folderOf(Value namespace) throws IOException {
    Optional<Path> folder = warehouse.namespace(namespaceOf(namespace));
    if (folder.isEmpty()) {
      throw namespace.unknown("namespace", namespaces());
    }
    return folder.get();
  }

  /** Closes every table, even if one fails. Later statements open them again. */
  @Override
  public void close() throws IOException {
    if (!open.isEmpty()) {
      OpenTable eldest = open.values().iterator().next();
      open.values().remove(eldest);
      try (eldest) {
        close();
      }
    }
  }
}
