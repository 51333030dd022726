package io.cairn.spark.table;

import io.cairn.Cairn;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.plan.Projection;
import io.cairn.schema.Column;
import io.cairn.spark.engine.FixedRows;
import io.cairn.spark.engine.Io;
import io.cairn.spark.engine.SparkTypes;
import io.cairn.spark.options.ReadOptions;
import io.cairn.spark.options.WriteOptions;
import io.cairn.spark.write.EpochWrite;
import io.cairn.spark.write.PaddedColumns;
import io.cairn.spark.write.TableWrites;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.SupportsTruncate;
import org.apache.spark.sql.connector.write.V1Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.connector.write.streaming.StreamingWrite;
import org.apache.spark.sql.internal.connector.SupportsStreamingUpdateAsAppend;
import org.apache.spark.sql.sources.InsertableRelation;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * A path whose columns Spark has named: the target of a DataFrame or a stream, or a table in
 * Spark's own catalog. It need not exist yet, and is opened anew for each read and write.
 */
public final class DeclaredTable implements SupportsRead, SupportsWrite {
  private final StructType columns;
  private final Map<String, String> options;

  public DeclaredTable(StructType columns, Map<String, String> options) {
    this.columns = columns;
    this.options = new HashMap<>(options);
  }

  @Override
  public String name() {
    return new CaseInsensitiveStringMap(options).getOrDefault("path", "cairn");
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 has no other form.
  public StructType schema() {
    return columns;
  }

  /** Lacking BATCH_WRITE, it has Spark pass a DataFrame's save mode to {@code CairnDataSource}. */
  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(
        TableCapability.BATCH_READ,
        TableCapability.V1_BATCH_WRITE,
        TableCapability.STREAMING_WRITE,
        TableCapability.TRUNCATE);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap given) {
    Map<String, String> all = new HashMap<>(options);
    all.putAll(given.asCaseSensitiveMap());
    if (!Arrays.equals(
        columns.fieldNames(), SparkTypes.of(Projection.CELLS.columns()).fieldNames())) {
      all.keySet().removeIf(WriteOptions::shapesTable);
    }
    ReadOptions read = ReadOptions.of(all);
    if (Io.call(() -> isEmptyFolder(read.path(), read.hadoopConf()))) {
      return () -> new FixedRows(columns, List.of());
    }

    CairnTable table = CairnTable.open(read);
    for (StructField field : columns.fields()) {
      Column stored = table.projection().select(List.of(field.name())).columns().get(0);
      if (!stored.name().equals(field.name())) {
        // Spark looks the scan's columns up by their exact names.
        throw new UsageException(
            "column %s must be declared as it is spelled in the source: %s"
                .formatted(Names.quote(field.name()), Names.quote(stored.name())));
      }
      if (!SparkTypes.columnType(field.name(), field.dataType()).equals(stored.type())) {
        throw new UsageException(
            "column %s is declared as %s, but is %s"
                .formatted(Names.quote(field.name()), field.dataType().sql(), stored.type()));
      }
    }
    return table.newScanBuilder(new CaseInsensitiveStringMap(all));
  }

  /** Spark's catalog makes a table's folder, and the first write makes the table. */
  private static boolean isEmptyFolder(String path, Configuration conf) throws IOException {
    Path folder = FileSystems.qualify(path, conf);
    FileSystem fs = FileSystems.of(folder, conf);
    return fs.exists(folder) && fs.listStatus(folder).length == 0;
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    Map<String, String> all = new HashMap<>(options);
    all.putAll(info.options().asCaseSensitiveMap());
    return new Writes(info, all);
  }

  private final class Writes implements SupportsTruncate, SupportsStreamingUpdateAsAppend, V1Write {
    private final LogicalWriteInfo info;
    private final Map<String, String> given;
    private boolean truncate;

    Writes(LogicalWriteInfo info, Map<String, String> given) {
      this.info = info;
      this.given = given;
    }

    @Override
    public WriteBuilder truncate() {
      truncate = true;
      return this;
    }

    @Override
    public V1Write build() {
      return this;
    }

    @Override
    public StreamingWrite toStreaming() {
      WriteOptions settings = TableWrites.options(given);
      Configuration conf = settings.hadoopConf();
      TableWrites table = Io.call(() -> TableWrites.at(settings.path(conf), conf));
      return new EpochWrite(
          info.queryId(),
          table.log(),
          info.schema(),
          complete -> table.createOrWrite(info.schema(), settings, complete),
          truncate);
    }

    @Override
    public InsertableRelation toInsertableRelation() {
      return (rows, unused) -> {
        if (truncate) {
          PathSink.replaceRows(rows, given);
          return;
        }
        Configuration conf = WriteOptions.of(given).hadoopConf();
        boolean adds = Io.call(() -> Cairn.table(name(), conf).exists());
        Set<String> padded = adds ? PaddedColumns.in(rows.queryExecution().analyzed()) : Set.of();
        PathSink.save(rows.drop(padded.toArray(String[]::new)), SaveMode.Append, given);
      };
    }
  }
}
