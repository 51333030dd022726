package io.cairn.spark.table;

import io.cairn.Cairn;
import io.cairn.error.CairnException;
import io.cairn.error.UsageException;
import io.cairn.spark.engine.Io;
import io.cairn.spark.options.TableDefinition;
import io.cairn.spark.options.WriteOption;
import io.cairn.spark.options.WriteOptions;
import io.cairn.spark.write.CairnWrite;
import io.cairn.spark.write.InputRows;
import io.cairn.spark.write.TableWrites;
import io.cairn.spark.write.WriteTarget;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * The table behind {@code df.write.format("cairn").save(PATH)}. Spark gives a provider only two of
 * the four save modes, so {@code CairnDataSource} takes the call, and comes back here to append,
 * with the mode among the options.
 */
public final class PathSink implements TableProvider {
  private static final String MODE = "saveMode";
  private static final String KEEPS_COLUMNS = "keepsColumns";

  public static void save(Dataset<Row> rows, SaveMode mode, Map<String, String> given) {
    WriteOptions options = WriteOptions.of(given);
    if (mode != SaveMode.Ignore || !Io.call(() -> exists(options))) {
      write(rows, mode, mode == SaveMode.Append, given);
    }
  }

  /** INSERT OVERWRITE, which unlike the save mode leaves the table's definition as it is. */
  static void replaceRows(Dataset<Row> rows, Map<String, String> given) {
    write(rows, SaveMode.Overwrite, true, given);
  }

  private static void write(
      Dataset<Row> rows, SaveMode mode, boolean keepsColumns, Map<String, String> given) {
    rows.write()
        .format(PathSink.class.getName())
        .options(given)
        .option(MODE, mode.name())
        .option(KEEPS_COLUMNS, keepsColumns)
        .mode(SaveMode.Append)
        .save();
  }

  private static boolean exists(WriteOptions options) throws IOException {
    Configuration conf = options.hadoopConf();
    return Cairn.isSource(options.path(conf), conf);
  }

  @Override
  public boolean supportsExternalMetadata() {
    return true;
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    throw new UsageException("read with the format 'cairn'");
  }

  @Override
  public Table getTable(StructType rows, Transform[] partitioning, Map<String, String> given) {
    Map<String, String> others = new HashMap<>(given);
    SaveMode mode = SaveMode.valueOf(others.remove(MODE));
    boolean keepsColumns = Boolean.parseBoolean(others.remove(KEEPS_COLUMNS));
    WriteOptions parsed = WriteOptions.of(others);
    WriteOptions options = parsed.writesHFiles() ? parsed : TableWrites.options(others);
    WriteTarget target = Io.call(() -> plan(rows, mode, keepsColumns, options));
    return new Sink(
        String.valueOf(options.text(WriteOption.PATH)), InputRows.expected(rows, target), target);
  }

  private static WriteTarget plan(
      StructType rows, SaveMode mode, boolean keepsColumns, WriteOptions options)
      throws IOException {
    Configuration conf = options.hadoopConf();
    Path root = options.path(conf);
    if (options.writesHFiles()) {
      return WriteTarget.folder(root, rows, options, mode == SaveMode.Overwrite, conf);
    }
    TableWrites table = TableWrites.at(root, conf);
    if (keepsColumns) {
      return table.createOrWrite(rows, options, mode == SaveMode.Overwrite);
    }
    TableDescriptor present = table.log().find().map(TableVersion::descriptor).orElse(null);
    if (present != null && mode != SaveMode.Overwrite) {
      throw new CairnException(
          "table %s already exists; write with the mode append or overwrite"
              .formatted(table.log().layout()));
    }
    TableDescriptor defined = TableDefinition.define(rows, options, Map.of(), present);
    return mode == SaveMode.Overwrite
        ? table.replace(defined, options)
        : table.create(defined, options);
  }

  /** Has just the columns that are written, so Spark casts them and pads none. */
  private record Sink(String name, StructType rows, WriteTarget target) implements SupportsWrite {
    @Override
    @SuppressWarnings("deprecation") // Spark 3.5 has no other form.
    public StructType schema() {
      return rows;
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of(TableCapability.BATCH_WRITE);
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
      return new CairnWrite(info.schema(), unused -> target);
    }
  }
}
