package io.cairn.cli;

import io.cairn.cell.KeyRange;
import io.cairn.cli.print.RowFormat;
import io.cairn.cli.print.ScanPrinter;
import io.cairn.error.UsageException;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.scan.TimeRange;
import io.cairn.schema.Schema;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which cells {@code get} and {@code scan} show, and in what form. */
final class PrintOptions {
  enum Format {
    TABLE,
    CSV,
    JSONL,
    CELLS
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv, jsonl, or cells for HBase's own view.")
  private Format format = Format.TABLE;

  @Option(
      names = "--columns",
      split = ",",
      paramLabel = "NAME",
      description = "Only these typed columns, in this order.")
  private @Nullable List<String> columns;

  @Option(
      names = "--families",
      split = ",",
      paramLabel = "NAME",
      description = "Only the cells of these families.")
  private @Nullable List<String> families;

  @Option(names = "--versions", paramLabel = "N", description = "Up to N versions, as cells.")
  private @Nullable Integer versions;

  @Option(names = "--all-versions", description = "Every version that is kept, as cells.")
  private boolean allVersions;

  @Option(names = "--timestamp", paramLabel = "MS", description = "Only cells with this timestamp.")
  private @Nullable Long timestamp;

  @Option(names = "--min-stamp", paramLabel = "MS", description = "Only cells from this time on.")
  private @Nullable Long minStamp;

  @Option(names = "--max-stamp", paramLabel = "MS", description = "Only cells before this time.")
  private @Nullable Long maxStamp;

  /** A printer of the rows in a range. */
  ScanPrinter printer(Source source, @Nullable Schema schema, KeyRange keys, Configuration conf) {
    ScanSpec spec = spec().asOneScan(keys);
    Projection projection = Projection.CELLS;
    if (schema != null && spec.versions() == 1 && format != Format.CELLS) {
      Projection all = Projection.of(schema);
      projection = columns == null ? all : all.select(columns.stream().distinct().toList());
    } else if (columns != null) {
      throw new UsageException("--columns chooses among typed columns; for cells, use --families");
    }
    return new ScanPrinter(
        ScanPlan.of(source, spec, projection),
        format == Format.CELLS ? null : RowFormat.valueOf(format.name()),
        conf);
  }

  private ScanSpec spec() {
    if (allVersions && versions != null) {
      throw new UsageException("give either --versions or --all-versions");
    }
    return ScanSpec.all()
        .withFamilies(families == null ? List.of() : families)
        .withVersions(allVersions ? ScanSpec.ALL_VERSIONS : versions == null ? 1 : versions)
        .withTimes(times());
  }

  private TimeRange times() {
    if (minStamp == null && maxStamp == null) {
      return timestamp == null ? TimeRange.ALL : TimeRange.at(timestamp);
    }
    if (timestamp != null) {
      throw new UsageException("give either --timestamp, or --min-stamp and --max-stamp");
    }
    return TimeRange.halfOpen(
        minStamp == null ? 0 : minStamp, maxStamp == null ? Long.MAX_VALUE : maxStamp);
  }
}
