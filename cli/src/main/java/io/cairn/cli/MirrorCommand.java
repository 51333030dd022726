package io.cairn.cli;

import io.cairn.cell.KeyRanges;
import io.cairn.cli.print.Report;
import io.cairn.mapreduce.MapReduceWorkers;
import io.cairn.mirror.MirrorRefresh;
import io.cairn.mr.Progress;
import io.cairn.mr.Words;
import io.cairn.plan.Workers;
import io.cairn.table.TableLog;
import io.cairn.upkeep.Mirroring;
import io.cairn.upkeep.UpkeepSettings;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "mirror",
    description = {
      "Make or refresh the Parquet copy inside a table, which Spark reads by itself.",
      "Only the key ranges that are stale are copied."
    },
    footer = {"  cairn mirror /data/calls", "  cairn mirror /data/calls --drop"})
final class MirrorCommand extends TableCommand {
  @Option(names = "--drop", description = "Take the copy out of the table.")
  private boolean drop;

  @Override
  void run(TableLog log, Configuration conf, Report report) throws IOException {
    if (drop) {
      drop(log, report);
    } else {
      print(showing("mirroring", progress -> refresh(log, conf, progress)), log, report);
    }
  }

  private static MirrorRefresh.Summary refresh(TableLog log, Configuration conf, Progress progress)
      throws IOException {
    Workers workers = MapReduceWorkers.orThreads(conf, "cairn mirror " + log.layout(), progress);
    return MirrorRefresh.run(log, KeyRanges.ALL, workers, conf);
  }

  private static void drop(TableLog log, Report report) throws IOException {
    MirrorRefresh.Summary done = MirrorRefresh.drop(log);
    report.line(
        done.removed() == 0
            ? "table %s has no mirror".formatted(log.layout())
            : "dropped the mirror of table %s (version %s); a vacuum will delete its files"
                .formatted(log.layout(), done.version().number()));
    if (UpkeepSettings.of(done.version()).mirror() == Mirroring.TRUE) {
      report.line("the table property mirror is true, so the next major compaction makes one");
    }
  }

  private static void print(MirrorRefresh.Summary done, TableLog log, Report report)
      throws IOException {
    if (done.written().isEmpty() && done.removed() + done.overtaken() == 0) {
      report.line("the mirror of table %s is up to date".formatted(log.layout()));
      return;
    }
    report.line(
        "mirrored %s into %s (%s), and kept %s (version %s)"
            .formatted(
                Words.count(done.writtenRows(), "row"),
                Words.count(done.written().size(), "part"),
                Words.size(done.writtenBytes()),
                Words.count(done.kept(), "fresh part"),
                done.version().number()));
    if (done.overtaken() > 0) {
      report.line(
          "left out %s, whose files were rewritten meanwhile: run it again"
              .formatted(Words.count(done.overtaken(), "part")));
    }
  }
}
