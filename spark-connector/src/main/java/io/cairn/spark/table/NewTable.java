package io.cairn.spark.table;

import static java.util.Objects.requireNonNull;

import io.cairn.error.UsageException;
import io.cairn.spark.engine.Io;
import io.cairn.spark.options.Alteration;
import io.cairn.spark.options.TableDefinition;
import io.cairn.spark.options.WriteOption;
import io.cairn.spark.options.WriteOption.Scope;
import io.cairn.spark.options.WriteOptions;
import io.cairn.spark.write.CairnWrite;
import io.cairn.spark.write.TableWrites;
import io.cairn.table.Commit;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableVersion;
import io.cairn.write.KeySample;
import io.cairn.write.SplitChoice;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.StructType;

/**
 * A table that a CREATE or REPLACE is about to make. Its definition and its first rows are one
 * commit, so there is nothing to undo if the statement fails.
 */
public final class NewTable implements StagedTable, SupportsWrite {
  private final TableWrites writes;
  private final StructType columns;
  private final WriteOptions properties;
  private final boolean replaces;
  private boolean hasRows;

  public NewTable(
      TableWrites writes, StructType columns, WriteOptions properties, boolean replaces) {
    this.writes = writes;
    this.columns = columns;
    this.properties = properties;
    this.replaces = replaces;
  }

  public static void refusePartitions(Transform[] partitions) {
    if (partitions.length > 0) {
      throw new UsageException(
          "a table has regions instead of partitions: put those columns first in its 'key'");
    }
  }

  @Override
  public String name() {
    return "table " + writes.log().layout();
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 has no other form.
  public StructType schema() {
    return columns;
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_WRITE, TableCapability.TRUNCATE);
  }

  /** The writer's options may define the table too, as in {@code saveAsTable}. */
  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    hasRows = true;
    WriteOptions options =
        TableWrites.options(info.options().asCaseSensitiveMap()).over(properties);
    return new CairnWrite(
        info.schema(),
        unused ->
            replaces
                ? writes.replace(define(options, Map.of()), options)
                : writes.create(define(options, Map.of()), options));
  }

  @Override
  public void commitStagedChanges() {
    if (!hasRows) {
      Io.run(this::createEmpty);
    }
  }

  private void createEmpty() throws IOException {
    SplitChoice splits = properties.splits(writes.conf());
    TableDescriptor table = define(properties, Map.of());
    if (splits.isGiven() && splits.needsSample(table.schema())) {
      table = define(properties, properties.notesAnd(Scope.REGIONS));
    }
    Commit commit = replaces ? Commit.overwrite(table) : Commit.create(table);
    writes.log().commit(commit.regions(splits.resolve(table.schema(), KeySample.EMPTY)));
  }

  /** A replacement that names no key takes after the table that it replaces. */
  private TableDescriptor define(WriteOptions settings, Map<String, String> alsoKept)
      throws IOException {
    Map<String, String> kept = properties.notesAnd(Scope.ROWS);
    kept.putAll(alsoKept);
    TableDescriptor replaced =
        replaces && !settings.has(WriteOption.KEY)
            ? writes.log().find().map(TableVersion::descriptor).orElse(null)
            : null;
    TableDescriptor table = TableDefinition.define(columns, settings, kept, replaced);
    for (int i = 0; i < columns.size(); i++) {
      if (!columns.apply(i).nullable() && !requireNonNull(table.schema()).column(i).isKey()) {
        throw Alteration.cannotForbidNull(columns.apply(i).name());
      }
    }
    return table;
  }

  @Override
  public void abortStagedChanges() {}
}
