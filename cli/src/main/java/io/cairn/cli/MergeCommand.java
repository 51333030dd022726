package io.cairn.cli;

import io.cairn.cell.KeyRange;
import io.cairn.error.UsageException;
import io.cairn.table.TableVersion;
import io.cairn.upkeep.Upkeep;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "merge",
    description = "Make one region of all those from --start to --stop. No data moves.",
    footer = "  cairn merge /data/calls --start 135 --stop 137")
final class MergeCommand extends RegionCommand {
  @Option(names = "--all", description = "Merge all of the table's regions.")
  private boolean all;

  @Override
  TableVersion change(Upkeep upkeep, KeyRange keys) throws IOException {
    if (all == range.isGiven()) {
      throw new UsageException("name the regions to merge, with --start and --stop or with --all");
    }
    return upkeep.merge(keys);
  }
}
