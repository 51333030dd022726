package io.cairn.mr;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that gives a table secondary indexes. */
public final class IndexOption {
  @Option(
      names = "--index",
      paramLabel = "COLUMNS",
      description = "The columns that get a secondary index, such as 'callee, cell'.")
  private @Nullable String columns;

  /** Null if the flag is not given. */
  public @Nullable String columns() {
    return columns;
  }
}
