package io.cairn.cli.print;

import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** The ways to print rows. */
public enum RowFormat {
  TABLE,
  CSV,
  JSONL;

  public RowPrinter open(List<String> columns, Writer out) throws IOException {
    return switch (this) {
      case TABLE -> new TablePrinter(columns, out);
      case CSV -> new CsvPrinter(columns, out);
      case JSONL -> new JsonLinesPrinter(columns, out);
    };
  }

  /** A printer of further rows, which leaves out the header of CSV. */
  RowPrinter resume(List<String> columns, Writer out) throws IOException {
    return this == CSV ? new CsvPrinter(out) : open(columns, out);
  }
}
