package io.cairn.spark;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.plan.Source;
import io.cairn.schema.Schema;
import io.cairn.spark.engine.HadoopSettings;
import io.cairn.spark.engine.Io;
import io.cairn.spark.options.ReadOptions;
import io.cairn.spark.table.CairnTable;
import io.cairn.spark.table.MetadataTable;
import io.cairn.table.TableLog;
import io.cairn.warehouse.QualifiedName;
import io.cairn.warehouse.Warehouse;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a catalog's names stand for.
 *
 * @param root the option {@code warehouse}
 * @param mapping types the sources that have no schema of their own
 */
record CatalogTables(String catalog, @Nullable String root, @Nullable Schema mapping) {
  private static final String WAREHOUSE = "warehouse";
  private static final List<String> OPTIONS =
      List.of(WAREHOUSE, "mapping", "hbase.columns.mapping", "catalog");

  /** Opens one version of a source. */
  interface Opener {
    Source open(String path, Configuration conf) throws IOException;
  }

  static CatalogTables of(String catalog, CaseInsensitiveStringMap options) {
    for (String option : options.keySet()) {
      if (!OPTIONS.contains(option)) {
        throw Names.unknown("catalog option", option, OPTIONS);
      }
    }
    Map<String, String> others = new HashMap<>(options);
    others.remove(WAREHOUSE);
    return new CatalogTables(
        catalog, options.get(WAREHOUSE), ReadOptions.of(others).mapping().orElse(null));
  }

  static QualifiedName nameOf(Identifier table) {
    return new QualifiedName(List.of(table.namespace()), table.name());
  }

  /** The warehouse under the session's present Hadoop settings. */
  Warehouse warehouse() {
    return Io.call(() -> new Warehouse(root, HadoopSettings.ofSession()));
  }

  boolean has(Identifier table) {
    return Io.call(() -> warehouse().source(nameOf(table))).isPresent();
  }

  Table load(Identifier table, Opener opener) throws NoSuchTableException {
    Warehouse folders = warehouse();
    Configuration conf = folders.conf();
    Optional<Path> folder = Io.call(() -> folders.source(nameOf(table)));
    if (folder.isEmpty() && isTakenForFormat(table)) {
      folder = Io.call(() -> folders.find(nameOf(table)));
    }
    if (folder.isPresent()) {
      String path = folder.get().toString();
      Source source = Io.call(() -> opener.open(path, conf));
      return new CairnTable(source, source.schema() == null ? mapping : source.schema(), conf);
    }

    Path described =
        Io.call(() -> describedBy(table, folders))
            .orElseThrow(() -> new NoSuchTableException(table));
    return Io.call(
        () -> MetadataTable.of(opener.open(described.toString(), conf), table.name(), conf));
  }

  /**
   * Told that cairn.PATH is no table, Spark would try the format of that name on a file PATH, and
   * report only that the format has no direct queries.
   */
  boolean isTakenForFormat(Identifier table) {
    return catalog.equalsIgnoreCase("cairn")
        && (nameOf(table).isPath() || (root == null && table.namespace().length == 0));
  }

  /** The source that a name such as {@code db.calls.history} tells about. */
  private static Optional<Path> describedBy(Identifier table, Warehouse folders)
      throws IOException {
    return table.namespace().length > 0
            && MetadataTable.NAMES.contains(table.name().toLowerCase(Locale.ROOT))
        ? folders.source(QualifiedName.of(List.of(table.namespace())))
        : Optional.empty();
  }

  /** Snapshots and folders of HFiles have names here too, but are not Cairn's to change. */
  TableLog logOf(Identifier table, String verb) throws NoSuchTableException {
    Warehouse folders = warehouse();
    Path folder =
        Io.call(() -> folders.source(nameOf(table)))
            .orElseThrow(() -> new NoSuchTableException(table));
    TableLog log = Io.call(() -> TableLog.at(folder, folders.conf()));
    if (!Io.call(log::exists)) {
      throw new UsageException(
          "cannot %s %s: it is not a Cairn table".formatted(verb, log.layout()));
    }
    return log;
  }
}
