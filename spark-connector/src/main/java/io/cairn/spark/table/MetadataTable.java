package io.cairn.spark.table;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.SplitPoints;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.plan.LogFile;
import io.cairn.plan.SliceFile;
import io.cairn.plan.Source;
import io.cairn.plan.SourceFile;
import io.cairn.spark.engine.FixedRows;
import io.cairn.table.Lineage;
import io.cairn.table.Slice;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * What a source is made of, as the tables {@code NAME.regions}, {@code .files} and {@code
 * .history}.
 */
public record MetadataTable(String name, FixedRows content) implements SupportsRead {
  public static final List<String> NAMES = List.of("regions", "files", "history");

  public static MetadataTable of(Source source, String kind, Configuration conf)
      throws IOException {
    FixedRows content =
        switch (kind.toLowerCase(Locale.ROOT)) {
          case "regions" -> regions(source);
          case "files" -> files(source);
          case "history" -> history(source, conf);
          default -> throw Names.unknown("metadata table", kind, NAMES);
        };
    return new MetadataTable(kind + " of " + source.description(), content);
  }

  /** A file counts for each region that it reaches into. */
  private static FixedRows regions(Source source) {
    SplitPoints regions = source.regions();
    int[] files = new int[regions.rangeCount()];
    long[] bytes = new long[files.length];
    for (SourceFile file : source.files()) {
      int region = regions.indexOf(file.range().start().view());
      for (; region < files.length && regions.range(region).overlaps(file.range()); region++) {
        files[region]++;
        bytes[region] += file.length();
      }
    }
    List<InternalRow> rows = new ArrayList<>();
    for (int i = 0; i < files.length; i++) {
      KeyRange range = regions.range(i);
      rows.add(FixedRows.row(i, show(range.start()), show(range.stop()), files[i], bytes[i]));
    }
    return new FixedRows(
        StructType.fromDDL("region INT, start STRING, stop STRING, files INT, bytes BIGINT"), rows);
  }

  private static FixedRows files(Source source) {
    List<InternalRow> rows = new ArrayList<>();
    for (SourceFile file : source.files()) {
      Slice slice = file instanceof SliceFile part ? part.slice() : null;
      rows.add(
          FixedRows.row(
              file instanceof LogFile ? null : FileSystems.display(file.locations().get(0)),
              file.family(),
              source.regions().indexOf(file.range().start().view()),
              show(file.range().start()),
              show(file.range().stop()),
              file.length(),
              slice == null ? null : slice.file().rowCount(),
              slice == null ? null : slice.file().cellCount(),
              slice == null ? null : slice.timestamps().min(),
              slice == null ? null : slice.timestamps().max(),
              slice == null ? null : slice.write().rank()));
    }
    return new FixedRows(
        StructType.fromDDL(
            "path STRING, family STRING, region INT, start STRING, stop STRING, bytes BIGINT,"
                + " row_count BIGINT, cell_count BIGINT, min_timestamp BIGINT, max_timestamp BIGINT,"
                + " version BIGINT"),
        rows);
  }

  private static FixedRows history(Source source, Configuration conf) throws IOException {
    TableVersion version = source.version();
    if (version == null) {
      throw new UsageException(source.description() + " has no history: only tables do");
    }
    TableLog log = TableLog.at(source.root(), conf);
    Lineage lineage = log.latest().lineage();
    return new FixedRows(
        StructType.fromDDL(
            "version BIGINT, time TIMESTAMP, operation STRING, added_files BIGINT,"
                + " added_rows BIGINT, added_bytes BIGINT, id STRING, tags STRING"),
        log.history().stream()
            .filter(commit -> commit.version() <= version.number())
            .map(
                commit ->
                    FixedRows.row(
                        commit.version(),
                        commit.time(),
                        commit.operation(),
                        commit.addedFiles(),
                        commit.addedRows(),
                        commit.addedBytes(),
                        commit.id(),
                        String.join(",", lineage.tagsOf(commit.version()))))
            .toList());
  }

  /** An open end is NULL. */
  private static @Nullable String show(ByteString key) {
    return key.isEmpty() ? null : key.toString();
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 has no other form.
  public StructType schema() {
    return content.readSchema();
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return () -> content;
  }
}
