package io.cairn.cli;

import io.cairn.Cairn;
import io.cairn.cli.print.RowFormat;
import io.cairn.cli.print.RowPrinter;
import io.cairn.table.CommitInfo;
import io.cairn.table.Lineage;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "history",
    description = "List the commits of a table, oldest first.",
    footer = "  cairn history /data/calls")
final class HistoryCommand extends Subcommand {
  private static final List<String> COLUMNS =
      List.of("version", "time", "operation", "added_rows", "added_files", "added_bytes", "tags");

  @Parameters(paramLabel = "TABLE", description = "The table's folder.")
  private String table;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or jsonl.")
  private RowFormat format = RowFormat.TABLE;

  @Override
  void run(Configuration conf, Writer out) throws IOException {
    TableLog log = Cairn.table(table, conf);
    List<CommitInfo> history = log.history();
    Lineage lineage = log.latest().lineage();
    RowPrinter printer = format.open(COLUMNS, out);
    for (CommitInfo commit : history) {
      printer.print(
          List.of(
              commit.version(),
              commit.time(),
              commit.operation(),
              commit.addedRows(),
              commit.addedFiles(),
              commit.addedBytes(),
              String.join(",", lineage.tagsOf(commit.version()))));
    }
    printer.finish();
  }
}
