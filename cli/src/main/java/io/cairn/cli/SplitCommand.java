package io.cairn.cli;

import io.cairn.cell.KeyRange;
import io.cairn.table.TableVersion;
import io.cairn.upkeep.Upkeep;
import io.cairn.write.SplitChoice;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "split",
    description = "Split regions at the keys given, or else each in its middle. No data moves.",
    footer = {
      "  cairn split /data/calls --splits 136,138",
      "  cairn split /data/calls --start 135 --stop 137"
    })
final class SplitCommand extends RegionCommand {
  @Option(
      names = "--splits",
      paramLabel = "A,B,C",
      description = "Where new regions start: values of the first key column, or key bytes.")
  private @Nullable String splits;

  @Option(names = "--splits-file", paramLabel = "FILE", description = "The same, one on a line.")
  private @Nullable String file;

  @Override
  TableVersion change(Upkeep upkeep, KeyRange keys) throws IOException {
    return upkeep.split(SplitChoice.parse(splits, file, null, null, upkeep.conf()), keys);
  }
}
