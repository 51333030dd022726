package io.cairn.cli;

import io.cairn.cell.KeyRange;
import io.cairn.schema.KeyText;
import io.cairn.table.TableVersion;
import picocli.CommandLine.Option;

/** Which regions a command is about. */
final class RangeOptions {
  @Option(names = "--start", paramLabel = "K", description = "From the region with this key.")
  private String start = "";

  @Option(names = "--stop", paramLabel = "K", description = "To the last region before this key.")
  private String stop = "";

  boolean isGiven() {
    return !start.isEmpty() || !stop.isEmpty();
  }

  KeyRange of(TableVersion table) {
    return KeyText.range(table.descriptor().schema(), start, stop);
  }
}
