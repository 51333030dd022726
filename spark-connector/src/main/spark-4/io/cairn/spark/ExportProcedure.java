package io.cairn.spark;

import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.hbase.HFileExport;
import io.cairn.hbase.LoadTarget;
import io.cairn.hfile.HFileOptions;
import io.cairn.parquet.ParquetExport;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.schema.Schema;
import io.cairn.spark.WriteOption.Scope;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.procedures.BoundProcedure;
import org.apache.spark.sql.connector.catalog.procedures.ProcedureParameter;
import org.apache.spark.sql.connector.catalog.procedures.UnboundProcedure;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** {@code cairn export} as a procedure. It runs on the driver's cores. */
record ExportProcedure(TableCatalog catalog) implements UnboundProcedure, BoundProcedure {
  private static final StructType RESULT =
      StructType.fromDDL("row_count BIGINT, files INT, bytes BIGINT");

  private enum Format {
    PARQUET,
    HFILES
  }

  @Override
  public String name() {
    return "export";
  }

  @Override
  public String description() {
    return "Writes a table as Parquet, or as a folder for HBase's bulk loader";
  }

  @Override
  public BoundProcedure bind(StructType arguments) {
    return this;
  }

  @Override
  public ProcedureParameter[] parameters() {
    DataType text = DataTypes.StringType;
    return new ProcedureParameter[] {
      ProcedureParameter.in("table", text).build(),
      ProcedureParameter.in("path", text).build(),
      ProcedureParameter.in("format", text).defaultValue("'parquet'").build(),
      ProcedureParameter.in("options", DataTypes.createMapType(text, text))
          .defaultValue("NULL")
          .build()
    };
  }

  @Override
  public boolean isDeterministic() {
    return false;
  }

  @Override
  public Iterator<Scan> call(InternalRow arguments) {
    Source source = open(text(arguments, 0));
    Format format = Names.parse(Format.class, "format", text(arguments, 2));
    Map<String, String> given = new HashMap<>();
    if (!arguments.isNullAt(3)) {
      MapData pairs = arguments.getMap(3);
      for (int i = 0; i < pairs.numElements(); i++) {
        given.put(
            pairs.keyArray().getUTF8String(i).toString(),
            pairs.valueArray().isNullAt(i) ? "" : pairs.valueArray().getUTF8String(i).toString());
      }
    }
    WriteOptions options = WriteOptions.of(given);
    Configuration conf = options.hadoopConf();
    Path folder = Io.call(() -> FileSystems.qualify(text(arguments, 1), conf));
    InternalRow summary =
        Io.call(
            () ->
                format == Format.PARQUET
                    ? toParquet(source, folder, options, conf)
                    : toHFiles(source, folder, options, conf));
    return List.<Scan>of(new FixedRows(RESULT, List.of(summary))).iterator();
  }

  private String text(InternalRow arguments, int position) {
    if (arguments.isNullAt(position)) {
      throw new UsageException("export needs a " + parameters()[position].name() + ", not NULL");
    }
    return arguments.getUTF8String(position).toString();
  }

  /** Takes a name within the catalog, or a path. */
  private Source open(String name) {
    String[] parts =
        name.contains("/") && !name.contains("`")
            ? new String[] {name}
            : Expressions.column(name).fieldNames();
    try {
      if (catalog.loadTable(CairnCatalog.identifier(parts)) instanceof CairnTable table) {
        return table.source();
      }
      throw new UsageException(Names.quote(name) + " has no files to export");
    } catch (NoSuchTableException e) {
      throw new CairnException(
          "catalog %s has no table %s".formatted(Names.quote(catalog.name()), Names.quote(name)),
          e);
    }
  }

  private static InternalRow toParquet(
      Source source, Path folder, WriteOptions options, Configuration conf) throws IOException {
    options.allowOnly(
        Set.of(WriteOption.COMPRESSION, WriteOption.MAPPING, WriteOption.CATALOG)::contains,
        "does not apply to an export to Parquet");
    ParquetExport export = ParquetExport.of(source);
    HFileOptions usual = HFileOptions.DEFAULT.withCompression(export.compression());
    export = export.withCompression(options.familySettings().applyToFiles(usual).compression());
    Schema mapping = options.mapping();
    if (mapping != null) {
      export = export.withScan(ScanSpec.all(), Projection.of(mapping));
    }
    ParquetExport.Summary summary = export.writeTo(folder, conf);
    return FixedRows.row(summary.rows(), summary.files(), summary.bytes());
  }

  private static InternalRow toHFiles(
      Source source, Path folder, WriteOptions options, Configuration conf) throws IOException {
    options.allowOnly(
        option -> Set.of(Scope.HFILES, Scope.REGIONS, Scope.FAMILIES).contains(option.scope),
        "does not apply to an export");
    HFileExport export =
        HFileExport.of(source)
            .withMapping(options.mapping())
            .withCairnKeys(LoadTarget.allowsCairnKeys(options.text(WriteOption.KEY_ENCODING)));
    LoadTarget table = options.has(WriteOption.LIKE) ? options.hbaseTable(conf) : export.target();
    export = export.withTarget(options.familySettings().applyTo(table));
    if (options.has(Scope.REGIONS)) {
      export = export.withSplits(options.splits(conf), conf);
    }
    HFileExport.Summary summary = export.writeTo(folder, conf);
    return FixedRows.row(summary.rows(), summary.files(), summary.bytes());
  }
}
