package io.cairn.cli;

import io.cairn.Cairn;
import io.cairn.error.UsageException;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import io.cairn.upkeep.Upkeep;
import java.io.IOException;
import java.io.Writer;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "merge",
    description = "Make one region of all those from --start to --stop. No data moves.",
    footer = "  cairn merge /data/calls --start 135 --stop 137")
final class MergeCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "TABLE", description = "The table's folder.")
  private String table;

  @Mixin private RangeOptions range;

  @Option(names = "--all", description = "Merge all of the table's regions.")
  private boolean all;

  @Override
  void run(Configuration conf, Writer out) throws IOException {
    if (all == range.isGiven()) {
      throw new UsageException("name the regions to merge, with --start and --stop or with --all");
    }
    TableLog log = Cairn.table(table, conf);
    TableVersion before = log.latest();
    SplitCommand.report(log, before, Upkeep.of(log, conf).merge(range.of(before)), out);
  }
}
