package io.cairn.cli;

import io.cairn.cell.KeyRange;
import io.cairn.cli.print.Report;
import io.cairn.mr.Words;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import io.cairn.upkeep.Upkeep;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Mixin;

/** A command that changes a table's regions, and tells how many there are then. */
abstract class RegionCommand extends TableCommand {
  @Mixin RangeOptions range;

  abstract TableVersion change(Upkeep upkeep, KeyRange keys) throws IOException;

  @Override
  final void run(TableLog log, Configuration conf, Report report) throws IOException {
    TableVersion before = log.latest();
    TableVersion after = change(Upkeep.of(log, conf), range.of(before));
    String regions = Words.count(after.regions().rangeCount(), "region");
    report.line(
        after.regions().equals(before.regions())
            ? "table %s still has %s".formatted(log.layout(), regions)
            : "table %s now has %s (version %s)".formatted(log.layout(), regions, after.number()));
  }
}
