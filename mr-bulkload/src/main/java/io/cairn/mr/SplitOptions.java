package io.cairn.mr;

import io.cairn.write.SplitChoice;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The flags that pre-split a table. */
@Command(optionListHeading = "Regions")
public final class SplitOptions {
  @Option(
      names = "--splits",
      paramLabel = "A,B,C",
      description = "Where regions start: values of the first key column, or key bytes with \\xNN.")
  private @Nullable String splits;

  @Option(names = "--splits-file", paramLabel = "FILE", description = "The same, one on a line.")
  private @Nullable String file;

  @Option(names = "--regions", paramLabel = "N", description = "The number of regions.")
  private @Nullable Integer regions;

  @Option(
      names = "--split-algorithm",
      paramLabel = "NAME",
      description = "How --regions cuts: sample (default), hex, decimal or uniform.")
  private @Nullable String algorithm;

  public SplitChoice choice(Configuration conf) throws IOException {
    return SplitChoice.parse(splits, file, regions, algorithm, conf);
  }
}
