package io.cairn.cli;

import io.cairn.cli.print.Report;
import io.cairn.cli.print.RowFormat;
import io.cairn.cli.print.RowPrinter;
import io.cairn.table.CommitInfo;
import io.cairn.table.Lineage;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "history",
    description = "List the commits of a table, oldest first.",
    footer = "  cairn history /data/calls")
final class HistoryCommand extends TableCommand {
  private static final List<String> COLUMNS =
      List.of("version", "time", "operation", "added_rows", "added_files", "added_bytes", "tags");

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or jsonl.")
  private RowFormat format = RowFormat.TABLE;

  @Override
  void run(TableLog log, Configuration conf, Report report) throws IOException {
    List<CommitInfo> history = log.history();
    Lineage lineage = log.latest().lineage();
    RowPrinter printer = format.open(COLUMNS, report.out());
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
