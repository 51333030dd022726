package io.cairn.cli;

import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRanges;
import io.cairn.cli.describe.HFileReport;
import io.cairn.cli.print.CellLines;
import io.cairn.cli.print.Report;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.HFileReader;
import java.io.IOException;
import java.io.Writer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "hfile",
    description = "Show what is in one HFile.",
    footer = "  cairn hfile --cells /hbase/data/default/orders/REGION/d/FILE | head")
final class HFileCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", description = "An HFile, written by Cairn or by HBase.")
  private String file;

  @Option(names = "--cells", description = "Print every cell in file order, delete markers too.")
  private boolean cells;

  @Override
  void run(Configuration conf, Writer out) throws IOException {
    Path path = FileSystems.qualify(file, conf);
    try (HFileReader reader = HFileReader.open(FileSystems.of(path, conf), path)) {
      if (cells) {
        printCells(reader, out);
      } else {
        HFileReport.print(reader, new Report(out));
      }
    }
  }

  private static void printCells(HFileReader reader, Writer out) throws IOException {
    try (CellCursor cursor = reader.cursor(KeyRanges.ALL);
        CellLines lines = new CellLines(out)) {
      while (cursor.next()) {
        lines.print(cursor.cell());
      }
    }
  }
}
