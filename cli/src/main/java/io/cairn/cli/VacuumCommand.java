package io.cairn.cli;

import io.cairn.cli.print.Report;
import io.cairn.fs.FileSystems;
import io.cairn.mr.Words;
import io.cairn.table.TableLog;
import io.cairn.upkeep.Vacuum;
import io.cairn.upkeep.Vacuumed;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "vacuum",
    description = {
      "End old versions, and delete the files that only they or failed jobs have left.",
      "Tagged versions, and all that running jobs need, are kept."
    },
    footer = {"  cairn vacuum /data/calls --dry-run", "  cairn vacuum /data/calls --retention 12h"})
final class VacuumCommand extends TableCommand {
  @Option(
      names = "--retention",
      paramLabel = "TIME",
      description =
          "Keep the versions of this last while, such as 36h or 0. Default: the table's, or 7d.")
  private @Nullable String retention;

  @Option(
      names = "--abandon-after",
      paramLabel = "TIME",
      description =
          "Give up jobs that have written nothing for so long. Default: the retention, but at least 1d.")
  private @Nullable String abandonAfter;

  @Option(names = "--dry-run", description = "List what would be deleted, and change nothing.")
  private boolean dryRun;

  @Override
  void run(TableLog log, Configuration conf, Report report) throws IOException {
    Vacuum vacuum = Vacuum.parse(log, retention, abandonAfter);
    Vacuumed done = dryRun ? vacuum.dryRun() : vacuum.run();
    for (Path path : dryRun ? done.paths() : List.<Path>of()) {
      report.line(FileSystems.display(path));
    }
    report.line(
        (dryRun
                ? "would end %s and delete %s, %s; version %s would be the oldest without a tag"
                : "ended %s and deleted %s, %s; version %s is the oldest without a tag")
            .formatted(
                Words.count(done.endedVersions(), "version"),
                Words.count(done.paths().size(), "file"),
                Words.size(done.bytes()),
                done.oldestVersion()));
  }
}
