package io.cairn.cli;

import io.cairn.cell.KeyRanges;
import io.cairn.cli.print.Report;
import io.cairn.mapreduce.MapReduceWorkers;
import io.cairn.mr.UpkeepOptions;
import io.cairn.mr.Words;
import io.cairn.table.TableLog;
import io.cairn.upkeep.Compacted;
import io.cairn.upkeep.Occasion;
import io.cairn.upkeep.Upkeep;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "compact",
    description = {
      "Merge a table's files, so that reads are quicker.",
      "Readers and writers go on meanwhile. The files that it replaces stay until 'cairn vacuum' deletes them."
    },
    footer = {
      "  cairn compact /data/calls",
      "  cairn compact /data/calls --major --start 135 --stop 137"
    })
final class CompactCommand extends TableCommand {
  @Option(
      names = "--major",
      description = "Rewrite all files, and drop deleted, expired and excess cells.")
  private boolean major;

  @Mixin private RangeOptions range;
  @Mixin private UpkeepOptions settings;

  @Override
  void run(TableLog log, Configuration conf, Report report) throws IOException {
    KeyRanges keys = KeyRanges.of(range.of(log.latest()));
    Upkeep upkeep = Upkeep.of(log, conf).with(settings.settings());
    Compacted done =
        showing(
            "compacting",
            progress ->
                upkeep
                    .on(MapReduceWorkers.orThreads(conf, "cairn compact " + log.layout(), progress))
                    .runDue(keys, major ? Occasion.MAJOR : Occasion.MINOR));
    report.line(
        done.compactions() == 0 ? "nothing to compact in table " + log.layout() : Words.of(done));
  }
}
