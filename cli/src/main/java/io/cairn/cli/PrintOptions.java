package io.cairn.cli;

import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRange;
import io.cairn.cli.print.CellLines;
import io.cairn.cli.print.RowFormat;
import io.cairn.cli.print.RowPrinter;
import io.cairn.cli.print.Values;
import io.cairn.error.UsageException;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.scan.TimeRange;
import io.cairn.schema.Column;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.io.Writer;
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

  /** Prints the first {@code limit} rows of a range, and tells how many there were. */
  long print(
      Source source,
      @Nullable Schema schema,
      KeyRange keys,
      long limit,
      Configuration conf,
      Writer out)
      throws IOException {
    ScanSpec spec = spec().asOneScan(keys);
    if (schema != null && spec.versions() == 1 && format != Format.CELLS) {
      Projection all = Projection.of(schema);
      Projection chosen = columns == null ? all : all.select(columns.stream().distinct().toList());
      try (BatchReader rows = ScanPlan.of(source, spec, chosen).whole().openBatches(conf)) {
        return printRows(rows, limit, printer(chosen, out));
      }
    }
    if (columns != null) {
      throw new UsageException("--columns chooses among typed columns; for cells, use --families");
    }
    try (CellCursor cells = ScanPlan.of(source, spec).whole().openCells(conf)) {
      if (format == Format.CELLS) {
        return printCells(cells, limit, new CellLines(out)::print);
      }
      RowPrinter printer = printer(Projection.CELLS, out);
      long rows = printCells(cells, limit, cell -> printer.print(Values.row(cell)));
      printer.finish();
      return rows;
    }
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

  private RowPrinter printer(Projection projection, Writer out) throws IOException {
    return RowFormat.valueOf(format.name())
        .open(projection.columns().stream().map(Column::name).toList(), out);
  }

  private static long printRows(BatchReader reader, long limit, RowPrinter printer)
      throws IOException {
    long rows = 0;
    while (rows < limit && reader.next()) {
      for (int row = 0; row < reader.batch().size() && rows < limit; row++, rows++) {
        printer.print(Values.row(reader.batch(), row));
      }
    }
    printer.finish();
    return rows;
  }

  private interface CellPrinter {
    void print(Cell cell) throws IOException;
  }

  private static long printCells(CellCursor cells, long limit, CellPrinter printer)
      throws IOException {
    long rows = 0;
    while (cells.next() && !(cells.startsRow() && rows == limit)) {
      rows += cells.startsRow() ? 1 : 0;
      printer.print(cells.cell());
    }
    return rows;
  }
}
