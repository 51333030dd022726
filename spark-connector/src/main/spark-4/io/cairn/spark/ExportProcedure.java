package io.cairn.spark;

import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.hbase.HFileExport;
import io.cairn.hbase.LoadTarget;
import io.cairn.parquet.ExportSetting;
import io.cairn.parquet.ExportSettings;
import io.cairn.parquet.ParquetExport;
import io.cairn.parquet.UnmappedColumn;
import io.cairn.plan.Source;
import io.cairn.spark.WriteOption.Scope;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.procedures.BoundProcedure;
import org.apache.spark.sql.connector.catalog.procedures.ProcedureParameter;
import org.apache.spark.sql.connector.catalog.procedures.UnboundProcedure;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** {@code cairn export} as a procedure. The session's executors write the files. */
record ExportProcedure(TableCatalog catalog) implements UnboundProcedure, BoundProcedure {
  private static final StructType RESULT =
      StructType.fromDDL(
          "row_count BIGINT, files INT, bytes BIGINT, kept_files INT, bad_records BIGINT,"
              + " rejects STRING, unmapped MAP<STRING,BIGINT>");
  private static final String VERSION = "version";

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
    return "Writes a table or a snapshot as Parquet, or as a folder for HBase's bulk loader";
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
    Format format = Names.parse(Format.class, "format", text(arguments, 2));
    Map<String, String> given =
        arguments.isNullAt(3) ? new HashMap<>() : CalledProcedure.textOf(arguments.getMap(3));
    Source source = open(text(arguments, 0), take(given, VERSION));
    Map<ExportSetting, String> settings = new EnumMap<>(ExportSetting.class);
    for (ExportSetting setting : ExportSetting.values()) {
      String value =
          format == Format.PARQUET || setting == ExportSetting.OVERWRITE
              ? take(given, setting.toString())
              : null;
      if (value != null) {
        settings.put(setting, value);
      }
    }
    if (format == Format.PARQUET) {
      given.keySet().forEach(ExportProcedure::requireKnownForParquet);
    }
    WriteOptions options = WriteOptions.of(given);
    Configuration conf = options.hadoopConf();
    Path folder = Io.call(() -> FileSystems.qualify(text(arguments, 1), conf));
    InternalRow summary =
        Io.call(
            () ->
                format == Format.PARQUET
                    ? toParquet(source, folder, new ExportSettings(settings), options, conf)
                    : toHFiles(source, folder, new ExportSettings(settings), options, conf));
    return List.<Scan>of(new FixedRows(RESULT, List.of(summary))).iterator();
  }

  /** Removes an option, whose name matches in any letter case and without its hyphens too. */
  private static @Nullable String take(Map<String, String> options, String name) {
    return options.keySet().stream()
        .filter(key -> ReadOption.fold(key).equals(ReadOption.fold(name)))
        .findFirst()
        .map(options::remove)
        .orElse(null);
  }

  private static void requireKnownForParquet(String name) {
    if (WriteOption.find(name).isEmpty() && !name.contains(".")) {
      Stream<Object> others = Stream.of(WriteOption.MAPPING, WriteOption.CATALOG, VERSION);
      throw Names.unknown(
          "option",
          name,
          Stream.concat(Stream.of(ExportSetting.values()), others).map(Object::toString).toList());
    }
  }

  private String text(InternalRow arguments, int position) {
    if (arguments.isNullAt(position)) {
      throw new UsageException("export needs a " + parameters()[position].name() + ", not NULL");
    }
    return arguments.getUTF8String(position).toString();
  }

  /** Takes a name within the catalog, or a path. */
  private Source open(String name, @Nullable String version) {
    try {
      Identifier id = CairnCatalog.identifier(name);
      if ((version == null ? catalog.loadTable(id) : catalog.loadTable(id, version))
          instanceof CairnTable table) {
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
      Source source, Path folder, ExportSettings settings, WriteOptions options, Configuration conf)
      throws IOException {
    options.allowOnly(
        Set.of(WriteOption.MAPPING, WriteOption.CATALOG)::contains,
        "does not apply to an export to Parquet");
    ParquetExport.Summary summary =
        settings.exportOf(source, options.mapping()).writeTo(folder, new SparkWorkers(), conf);
    Path rejects = summary.rejects();
    return FixedRows.row(
        summary.rows(),
        summary.files(),
        summary.bytes(),
        summary.keptFiles(),
        summary.badRecords(),
        rejects == null ? null : FileSystems.display(rejects),
        counts(summary.unmapped()));
  }

  private static MapData counts(List<UnmappedColumn> columns) {
    return new ArrayBasedMapData(
        new GenericArrayData(
            columns.stream().map(column -> UTF8String.fromString(column.name())).toArray()),
        new GenericArrayData(columns.stream().mapToLong(UnmappedColumn::cells).toArray()));
  }

  private static InternalRow toHFiles(
      Source source, Path folder, ExportSettings settings, WriteOptions options, Configuration conf)
      throws IOException {
    options.allowOnly(
        option -> Set.of(Scope.HFILES, Scope.REGIONS, Scope.FAMILIES).contains(option.scope),
        "does not apply to an export");
    HFileExport export =
        HFileExport.of(source)
            .withMapping(options.mapping())
            .withDeleteMarkers(options.deleteMarkers())
            .withSplits(options.splits(conf))
            .withReplace(settings.isOn(ExportSetting.OVERWRITE))
            .withCairnKeys(LoadTarget.allowsCairnKeys(options.text(WriteOption.KEY_ENCODING)));
    LoadTarget table = options.has(WriteOption.LIKE) ? options.hbaseTable(conf) : export.target();
    export = export.withTarget(options.familySettings().applyTo(table));
    HFileExport.Summary summary = export.writeTo(folder, new SparkWorkers(), conf);
    return FixedRows.row(
        summary.rows(), summary.files(), summary.bytes(), 0, 0L, null, counts(List.of()));
  }
}
