package io.cairn.spark.procedure;

import static java.util.Objects.requireNonNullElse;

import io.cairn.error.Names;
import io.cairn.fs.FileSystems;
import io.cairn.hbase.HBaseKeys;
import io.cairn.hbase.HFileExport;
import io.cairn.hbase.LoadTarget;
import io.cairn.parquet.ExportSetting;
import io.cairn.parquet.ExportSettings;
import io.cairn.parquet.ParquetExport;
import io.cairn.parquet.UnmappedColumn;
import io.cairn.plan.Source;
import io.cairn.spark.engine.FixedRows;
import io.cairn.spark.engine.SparkWorkers;
import io.cairn.spark.options.OptionNames;
import io.cairn.spark.options.WriteOption;
import io.cairn.spark.options.WriteOption.Scope;
import io.cairn.spark.options.WriteOptions;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** {@code cairn export} as a procedure. The session's executors write the files. */
final class ExportProcedure {
  static final TableProcedure EXPORT =
      new TableProcedure(
          "export",
          "Writes a table or a snapshot as Parquet, or as a folder for HBase's bulk loader",
          "path STRING, format STRING, options MAP<STRING,STRING>",
          "row_count BIGINT, files INT, bytes BIGINT, kept_files INT, bad_records BIGINT,"
              + " rejects STRING, unmapped MAP<STRING,BIGINT>",
          ExportProcedure::export);

  private static final String VERSION = "version";

  private enum Format {
    PARQUET,
    HFILES
  }

  private ExportProcedure() {}

  private static List<InternalRow> export(TableProcedure.Call call) throws IOException {
    Format format =
        Names.parse(Format.class, "format", requireNonNullElse(call.text("format"), "parquet"));
    Map<String, String> given = new HashMap<>(call.options());
    Source source = call.target().source(take(given, VERSION));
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
    Path folder = FileSystems.qualify(call.required("path"), conf);
    return List.of(
        format == Format.PARQUET
            ? toParquet(source, folder, new ExportSettings(settings), options, conf)
            : toHFiles(source, folder, new ExportSettings(settings), options, conf));
  }

  /** Removes an option, whose name matches in any letter case and without its hyphens too. */
  private static @Nullable String take(Map<String, String> options, String name) {
    return options.keySet().stream()
        .filter(key -> OptionNames.match(key, name))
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
            .withCairnKeys(HBaseKeys.allowsCairnKeys(options.text(WriteOption.KEY_ENCODING)));
    LoadTarget table = options.has(WriteOption.LIKE) ? options.hbaseTable(conf) : export.target();
    export = export.withTarget(options.families().forAll().applyTo(table));
    HFileExport.Summary summary = export.writeTo(folder, new SparkWorkers(), conf);
    return FixedRows.row(
        summary.rows(), summary.files(), summary.bytes(), 0, 0L, null, counts(List.of()));
  }
}
