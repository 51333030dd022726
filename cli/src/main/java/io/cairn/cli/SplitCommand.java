package io.cairn.cli;

import io.cairn.Cairn;
import io.cairn.cli.print.Report;
import io.cairn.mr.Words;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import io.cairn.upkeep.Upkeep;
import io.cairn.write.SplitChoice;
import java.io.IOException;
import java.io.Writer;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "split",
    description = "Split regions at the keys given, or else each in its middle. No data moves.",
    footer = {
      "  cairn split /data/calls --splits 136,138",
      "  cairn split /data/calls --start 135 --stop 137"
    })
final class SplitCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "TABLE", description = "The table's folder.")
  private String table;

  @Option(
      names = "--splits",
      paramLabel = "A,B,C",
      description = "Where new regions start: values of the first key column, or key bytes.")
  private @Nullable String splits;

  @Option(names = "--splits-file", paramLabel = "FILE", description = "The same, one on a line.")
  private @Nullable String file;

  @Mixin private RangeOptions range;

  @Override
  void run(Configuration conf, Writer out) throws IOException {
    SplitChoice keys = SplitChoice.parse(splits, file, null, null, conf);
    TableLog log = Cairn.table(table, conf);
    TableVersion before = log.latest();
    report(log, before, Upkeep.of(log, conf).split(keys, range.of(before)), out);
  }

  static void report(TableLog log, TableVersion before, TableVersion after, Writer out)
      throws IOException {
    String regions = Words.count(after.regions().rangeCount(), "region");
    new Report(out)
        .line(
            after.regions().equals(before.regions())
                ? "table %s still has %s".formatted(log.layout(), regions)
                : "table %s now has %s (version %s)"
                    .formatted(log.layout(), regions, after.number()));
  }
}
