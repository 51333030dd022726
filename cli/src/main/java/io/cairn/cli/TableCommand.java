package io.cairn.cli;

import io.cairn.Cairn;
import io.cairn.cli.print.Report;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.io.Writer;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Parameters;

/** A command whose first argument is a table. */
abstract class TableCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "TABLE", description = "The table's folder.")
  private String table;

  abstract void run(TableLog log, Configuration conf, Report report) throws IOException;

  @Override
  final void run(Configuration conf, Writer out) throws IOException {
    run(Cairn.table(table, conf), conf, new Report(out));
  }
}
