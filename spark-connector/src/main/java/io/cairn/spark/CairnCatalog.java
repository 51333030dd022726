package io.cairn.spark;

import static io.cairn.spark.CatalogTables.nameOf;
import static java.util.Objects.requireNonNull;

import io.cairn.Cairn;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.schema.Schema;
import io.cairn.spark.engine.Io;
import io.cairn.spark.options.Alteration;
import io.cairn.spark.options.WriteOptions;
import io.cairn.spark.table.CairnTable;
import io.cairn.spark.table.NewTable;
import io.cairn.spark.table.WritableTable;
import io.cairn.spark.write.TableWrites;
import io.cairn.table.Commit;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import io.cairn.warehouse.Warehouse;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.TableWritePrivilege;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * Tables by name. A name with a slash is a path, as in {@code cairn.`/data/calls`}. Any other is a
 * folder under the option {@code warehouse}, or under the working directory. The option {@code
 * mapping} or {@code catalog} types the sources that have no schema of their own.
 */
public final class CairnCatalog extends NamespaceCatalog
    implements StagingTableCatalog, Procedures {
  private @Nullable CatalogTables tables;

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {
    tables = CatalogTables.of(name, options);
  }

  CatalogTables tables() {
    return requireNonNull(tables);
  }

  @Override
  public String name() {
    return tables().catalog();
  }

  @Override
  Warehouse warehouse() {
    return tables().warehouse();
  }

  @Override
  public Table loadTable(Identifier table) throws NoSuchTableException {
    Table loaded = tables().load(table, Cairn::source);
    if (loaded instanceof CairnTable read && read.source().schema() != null) {
      Schema schema = read.source().schema();
      return Io.call(() -> new WritableTable(read.source(), schema, read.conf()));
    }
    return loaded;
  }

  /** {@code saveAsTable} asks this way, and creates the table only after this very exception. */
  @Override
  public Table loadTable(Identifier table, Set<TableWritePrivilege> privileges)
      throws NoSuchTableException {
    if (privileges.contains(TableWritePrivilege.INSERT)
        && tables().isTakenForFormat(table)
        && !tableExists(table)) {
      throw new NoSuchTableException(table);
    }
    return loadTable(table);
  }

  @Override
  public Table loadTable(Identifier table, String version) throws NoSuchTableException {
    return tables().load(table, (path, conf) -> Cairn.source(path, conf, version));
  }

  @Override
  public Table loadTable(Identifier table, long micros) throws NoSuchTableException {
    Instant time = Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    return tables().load(table, (path, conf) -> Cairn.source(path, conf, time));
  }

  @Override
  public boolean tableExists(Identifier table) {
    return tables().has(table);
  }

  @Override
  public Identifier[] listTables(String[] namespace) throws NoSuchNamespaceException {
    Path folder = folderOf(namespace);
    return Io.call(() -> warehouse().tablesIn(folder)).stream()
        .map(table -> Identifier.of(namespace, table))
        .toArray(Identifier[]::new);
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 has no other form, and newer ones end up here.
  public Table createTable(
      Identifier table, StructType columns, Transform[] partitions, Map<String, String> properties)
      throws TableAlreadyExistsException {
    StagedTable staged = stageCreate(table, columns, partitions, properties);
    staged.commitStagedChanges();
    return reload(table);
  }

  private Table reload(Identifier table) {
    try {
      return loadTable(table);
    } catch (NoSuchTableException e) {
      throw new CairnException("table " + table + " was dropped during this statement", e);
    }
  }

  @Override
  @SuppressWarnings("deprecation") // As for createTable.
  public StagedTable stageCreate(
      Identifier table, StructType columns, Transform[] partitions, Map<String, String> properties)
      throws TableAlreadyExistsException {
    if (tableExists(table)) {
      throw new TableAlreadyExistsException(table);
    }
    return stage(table, columns, partitions, properties, false);
  }

  @Override
  @SuppressWarnings("deprecation") // As for createTable.
  public StagedTable stageReplace(
      Identifier table, StructType columns, Transform[] partitions, Map<String, String> properties)
      throws NoSuchTableException {
    if (!tableExists(table)) {
      throw new NoSuchTableException(table);
    }
    return stage(table, columns, partitions, properties, true);
  }

  @Override
  @SuppressWarnings("deprecation") // As for createTable.
  public StagedTable stageCreateOrReplace(
      Identifier table,
      StructType columns,
      Transform[] partitions,
      Map<String, String> properties) {
    return stage(table, columns, partitions, properties, true);
  }

  private StagedTable stage(
      Identifier table,
      StructType columns,
      Transform[] partitions,
      Map<String, String> given,
      boolean replaces) {
    NewTable.refusePartitions(partitions);
    refuseLocation(given);
    Map<String, String> properties = new HashMap<>(given);
    String provider = properties.remove(PROP_PROVIDER);
    if (provider != null && !provider.equalsIgnoreCase("cairn")) {
      throw new UsageException(
          "catalog %s holds no tables of the format %s: say USING cairn, or format(\"cairn\")"
              .formatted(Names.quote(name()), Names.quote(provider)));
    }
    Warehouse folders = warehouse();
    TableWrites writes =
        Io.call(() -> TableWrites.at(folders.place(nameOf(table)), folders.conf()));
    return new NewTable(writes, columns, WriteOptions.ofProperties(properties), replaces);
  }

  @Override
  public Table alterTable(Identifier table, TableChange... changes) throws NoSuchTableException {
    TableLog log = tables().logOf(table, "alter");
    TableVersion version = Io.call(log::latest);
    TableDescriptor altered = Alteration.apply(version.descriptor(), changes);
    if (!altered.equals(version.descriptor())) {
      Io.call(() -> log.commit(Commit.alter(version, altered)));
    }
    return loadTable(table);
  }

  @Override
  public boolean dropTable(Identifier table) {
    try {
      Io.run(tables().logOf(table, "drop")::drop);
      return true;
    } catch (NoSuchTableException e) {
      return false;
    }
  }

  /** There is no bin for a dropped table to wait in. */
  @Override
  public boolean purgeTable(Identifier table) {
    return dropTable(table);
  }

  @Override
  public void renameTable(Identifier from, Identifier given)
      throws NoSuchTableException, TableAlreadyExistsException {
    // Spark passes the new name as it was written, with the catalog's name if that was. A bare
    // name comes with the old namespace, which may itself begin with that name.
    List<String> parts = List.of(given.namespace());
    Identifier to =
        !parts.isEmpty() && parts.get(0).equals(name()) && !parts.equals(List.of(from.namespace()))
            ? Identifier.of(parts.subList(1, parts.size()).toArray(String[]::new), given.name())
            : given;
    if (nameOf(from).isPath() || nameOf(to).isPath()) {
      throw new UsageException("RENAME takes names in the warehouse; move a path's folder instead");
    }
    Path folder = tables().logOf(from, "rename").layout().root();
    if (tableExists(to)) {
      throw new TableAlreadyExistsException(to);
    }
    Warehouse folders = warehouse();
    Io.run(() -> folders.rename(folder, folders.place(nameOf(to))));
  }
}
