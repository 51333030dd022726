package io.cairn.cli;

import io.cairn.cli.print.Report;
import io.cairn.table.TableLog;
import io.cairn.upkeep.Versions;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "restore",
    description = {
      "Bring back the rows, schema and regions of an earlier version, as a new version.",
      "No data moves, and the versions in between stay in the history."
    },
    footer = {
      "  cairn restore /data/calls --version 41",
      "  cairn restore /data/calls --version audit-2026"
    })
final class RestoreCommand extends TableCommand {
  @Option(
      names = "--version",
      paramLabel = "N",
      required = true,
      description = "A number or a tag.")
  private String version = "";

  @Override
  void run(TableLog log, Configuration conf, Report report) throws IOException {
    long restored = new Versions(log).restore(version).number();
    report.line(
        "restored table %s to %s, as version %s".formatted(log.layout(), version, restored));
  }
}
