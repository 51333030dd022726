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
}
