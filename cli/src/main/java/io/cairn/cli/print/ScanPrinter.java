package io.cairn.cli.print;

import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.fs.FileSystems;
import io.cairn.plan.BatchReader;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSplit;
import io.cairn.schema.Column;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Prints the rows or the cells of a plan, in key order.
 *
 * @param format null for {@link CellLines}
 */
public record ScanPrinter(ScanPlan plan, @Nullable RowFormat format, Configuration conf) {
  /**
   * The stored bytes of a part, for each file that it reads. Its text is some ten times as long.
   */
  private static final long PART_BYTES = 512 << 10;

  /** The same on an object store, where a part costs about four requests for each file. */
  private static final long OBJECT_PART_BYTES = 4 << 20;

  private interface CellPrinter {
    void print(Cell cell) throws IOException;
  }

  /** Prints the first rows, and tells how many there were. */
  public long printFirst(long limit, Writer out) throws IOException {
    return print(plan.whole(), limit, true, out);
  }

  /**
   * Prints all rows, in parts on several threads. An aligned table, whose first rows set its
   * widths, is one part.
   */
  public void printAll(Writer out) throws IOException {
    long partBytes = readsObjectStore() ? OBJECT_PART_BYTES : PART_BYTES;
    if (format == RowFormat.TABLE || plan.bytes() <= partBytes) {
      printFirst(Long.MAX_VALUE, out);
      return;
    }
    printFirst(0, out);
    try (OrderedText text = new OrderedText(out)) {
      for (ScanSplit region : plan.regionSplits()) {
        for (ScanSplit part : region.cut(conf, partBytes * region.files().size())) {
          text.add(own -> print(part, Long.MAX_VALUE, false, own));
        }
      }
      text.finish();
    }
  }

  private boolean readsObjectStore() throws IOException {
    Optional<Path> any =
        plan.files().stream().flatMap(file -> file.locations().stream()).findFirst();
    return any.isPresent() && FileSystems.isObjectStore(FileSystems.of(any.get(), conf));
  }

  private long print(ScanSplit split, long limit, boolean withHeader, Writer out)
      throws IOException {
    if (format == null) {
      try (CellLines lines = new CellLines(out)) {
        return printCells(split, limit, lines::print);
      }
    }
    List<String> names = plan.projection().columns().stream().map(Column::name).toList();
    RowPrinter printer = withHeader ? format.open(names, out) : format.resume(names, out);
    long rows =
        plan.projection().schema() == null
            ? printCells(split, limit, cell -> printer.print(Values.row(cell)))
            : printRows(split, limit, printer);
    printer.finish();
    return rows;
  }

  private long printRows(ScanSplit split, long limit, RowPrinter printer) throws IOException {
    long rows = 0;
    try (BatchReader reader = split.openBatches(conf)) {
      for (; rows < limit && reader.next(limit - rows); rows += reader.batch().size()) {
        for (int row = 0; row < reader.batch().size(); row++) {
          printer.print(Values.row(reader.batch(), row));
        }
      }
    }
    return rows;
  }

  private long printCells(ScanSplit split, long limit, CellPrinter printer) throws IOException {
    long rows = 0;
    try (CellCursor cells = split.openCells(conf)) {
      while (limit > 0 && cells.next() && !(cells.startsRow() && rows == limit)) {
        rows += cells.startsRow() ? 1 : 0;
        printer.print(cells.cell());
      }
    }
    return rows;
  }
}
