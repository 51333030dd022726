package io.cairn.spark;

import io.cairn.Cairn;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.plan.Source;
import io.cairn.schema.Schema;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * A catalog for reading. A name with a slash is a path, as in {@code cairn.`/data/calls`}. Any
 * other is a folder under the option {@code warehouse}, or under the working directory. The option
 * {@code mapping} or {@code catalog} types the sources that have no schema of their own.
 */
public final class CairnCatalog implements TableCatalog {
  private static final String WAREHOUSE = "warehouse";
  private static final List<String> OPTIONS =
      List.of(WAREHOUSE, "mapping", "hbase.columns.mapping", "catalog");

  private interface Opener {
    Source open(String path, Configuration conf) throws IOException;
  }

  private String name = "";
  private String warehouse = ".";
  private @Nullable Schema mapping;

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {
    for (String option : options.keySet()) {
      if (!OPTIONS.contains(option)) {
        throw Names.unknown("catalog option", option, OPTIONS);
      }
    }
    Map<String, String> others = new HashMap<>(options);
    others.remove(WAREHOUSE);
    this.name = name;
    this.warehouse = options.getOrDefault(WAREHOUSE, warehouse);
    this.mapping = ReadOptions.of(others).mapping().orElse(null);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Table loadTable(Identifier table) throws NoSuchTableException {
    return load(table, Cairn::source);
  }

  @Override
  public Table loadTable(Identifier table, String version) throws NoSuchTableException {
    long number;
    try {
      number = Long.parseLong(version);
    } catch (NumberFormatException e) {
      throw new UsageException("a version is a number, not " + Names.quote(version));
    }
    return load(table, (path, conf) -> Cairn.source(path, conf, number));
  }

  @Override
  public Table loadTable(Identifier table, long micros) throws NoSuchTableException {
    Instant time = Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    return load(table, (path, conf) -> Cairn.source(path, conf, time));
  }

  private Table load(Identifier table, Opener opener) throws NoSuchTableException {
    // Told that cairn.NAME is no table, Spark would try the format of that name on a file NAME, and
    // report only that the format has no direct queries.
    boolean looksLikeFormat = name.equalsIgnoreCase("cairn") && table.namespace().length == 0;
    if (!looksLikeFormat && !tableExists(table)) {
      throw new NoSuchTableException(table);
    }
    Configuration conf = CairnTable.sessionConf();
    Source source = Io.call(() -> opener.open(locate(table, conf).toString(), conf));
    return new CairnTable(source, source.schema() == null ? mapping : source.schema(), conf);
  }

  @Override
  public boolean tableExists(Identifier table) {
    Configuration conf = CairnTable.sessionConf();
    // Spark also asks about names such as parquet.`/data/file`, which it then opens itself.
    boolean plain = arePlain(table.namespace()) && arePlain(table.name());
    return (plain || isPath(table)) && Io.call(() -> exists(locate(table, conf), conf));
  }

  @Override
  public Identifier[] listTables(String[] namespace) throws NoSuchNamespaceException {
    Configuration conf = CairnTable.sessionConf();
    Path folder = Io.call(() -> locate(namespace, conf));
    if (!arePlain(namespace) || !Io.call(() -> exists(folder, conf))) {
      throw new NoSuchNamespaceException(namespace);
    }
    return Io.call(() -> tablesIn(folder, conf)).stream()
        .map(table -> Identifier.of(namespace, table))
        .toArray(Identifier[]::new);
  }

  private static List<String> tablesIn(Path folder, Configuration conf) throws IOException {
    FileSystem fs = FileSystems.of(folder, conf);
    List<String> tables = new ArrayList<>();
    for (FileStatus entry : fs.listStatus(folder)) {
      if (entry.isDirectory() && TableLog.at(entry.getPath(), conf).find().isPresent()) {
        tables.add(entry.getPath().getName());
      }
    }
    return tables.stream().sorted().toList();
  }

  private static boolean exists(Path path, Configuration conf) throws IOException {
    return FileSystems.of(path, conf).exists(path);
  }

  private static boolean isPath(Identifier table) {
    return table.namespace().length == 0 && !arePlain(table.name());
  }

  /** Whether each name is one folder, and so cannot lead out of the warehouse. */
  private static boolean arePlain(String... names) {
    return Stream.of(names).noneMatch(name -> name.contains("/") || name.matches("\\.{0,2}"));
  }

  private Path locate(Identifier table, Configuration conf) throws IOException {
    return isPath(table)
        ? FileSystems.qualify(table.name(), conf)
        : FileSystems.child(locate(table.namespace(), conf), table.name());
  }

  private Path locate(String[] namespace, Configuration conf) throws IOException {
    Path folder = FileSystems.qualify(warehouse, conf);
    for (String level : namespace) {
      folder = FileSystems.child(folder, level);
    }
    return folder;
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 has no other form, and newer ones end up here.
  public Table createTable(
      Identifier table, StructType schema, Transform[] partitions, Map<String, String> properties) {
    throw onlyReads("create");
  }

  @Override
  public Table alterTable(Identifier table, TableChange... changes) {
    throw onlyReads("alter");
  }

  @Override
  public boolean dropTable(Identifier table) {
    throw onlyReads("drop");
  }

  @Override
  public void renameTable(Identifier from, Identifier to) {
    throw onlyReads("rename");
  }

  private CairnException onlyReads(String verb) {
    return new UsageException(
        "catalog %s only reads, and cannot %s a table; 'cairn import' writes tables"
            .formatted(Names.quote(name), verb));
  }
}
