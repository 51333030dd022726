package io.cairn.cli;

import io.cairn.Cairn;
import io.cairn.cell.KeyRanges;
import io.cairn.cli.print.Report;
import io.cairn.mirror.MirrorRefresh;
import io.cairn.mr.Words;
import io.cairn.plan.Workers;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.io.Writer;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "mirror",
    description =
        "Make or refresh the Parquet copy inside a table, which Spark reads by itself. Only the key"
            + " ranges that are stale are copied.",
    footer = "  cairn mirror /data/calls")
final class MirrorCommand extends Subcommand {
  @Parameters(paramLabel = "TABLE", description = "The table's folder.")
  private String table;

  @Option(names = "--drop", description = "Take the copy out of the table.")
  private boolean drop;

  @Override
  void run(Configuration conf, Writer out) throws IOException {
    TableLog log = Cairn.table(table, conf);
    Report report = new Report(out);
    if (drop) {
      report.line(
          MirrorRefresh.drop(log).removed() == 0
              ? "Table %s has no mirror.".formatted(log.layout())
              : "Dropped the mirror of %s. A vacuum will delete its files."
                  .formatted(log.layout()));
      return;
    }
    MirrorRefresh.Summary done = MirrorRefresh.run(log, KeyRanges.ALL, Workers.THREADS, conf);
    if (done.written().isEmpty() && done.removed() + done.overtaken() == 0) {
      report.line("The mirror of %s is up to date.".formatted(log.layout()));
      return;
    }
    report.line(
        "Mirrored %s of %s in %s (%s), and kept %s: version %s."
            .formatted(
                Words.count(done.writtenRows(), "row"),
                log.layout(),
                Words.count(done.written().size(), "part"),
                Words.size(done.writtenBytes()),
                Words.count(done.kept(), "fresh part"),
                done.version().number()));
    if (done.overtaken() > 0) {
      report.line(
          "The files of %s were rewritten meanwhile: run it again."
              .formatted(Words.count(done.overtaken(), "other part")));
    }
  }
}
