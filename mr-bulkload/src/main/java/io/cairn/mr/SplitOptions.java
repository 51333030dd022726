package io.cairn.mr;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.write.SplitAlgorithm;
import io.cairn.write.SplitChoice;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that pre-split a table. */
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
    if (Stream.of(splits, file, regions).filter(Objects::nonNull).count() > 1) {
      throw new UsageException("give only one of --splits, --splits-file and --regions");
    }
    if (algorithm != null && regions == null) {
      throw new UsageException("--split-algorithm needs --regions");
    }
    if (regions != null && regions < 1) {
      throw new UsageException("--regions must be at least 1, not " + regions);
    }
    List<String> keys = splits == null ? List.of() : List.of(splits.split(",", -1));
    if (file != null) {
      keys = Commands.readText(file, conf).lines().filter(line -> !line.isBlank()).toList();
      if (keys.isEmpty()) {
        throw new UsageException("the file of --splits-file has no keys");
      }
    }
    return new SplitChoice(
        keys.stream().map(String::strip).toList(),
        regions == null ? 0 : regions,
        algorithm == null
            ? SplitAlgorithm.SAMPLE
            : Names.parse(SplitAlgorithm.class, "split algorithm", algorithm));
  }
}
