package io.cairn.mr;

import io.cairn.Cairn;
import io.cairn.plan.Source;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What a command reads. */
public final class SourceOptions {
  @Parameters(
      index = "0",
      paramLabel = "SOURCE",
      description = "The folder of a table, of an HBase snapshot, or of HFiles for a bulk load.")
  private String path;

  @Option(
      names = "--version",
      paramLabel = "N",
      description = "Read a table as commit N left it, or by a tag.")
  private @Nullable String version;

  public Source open(Configuration conf) throws IOException {
    return version == null ? Cairn.source(path, conf) : Cairn.source(path, conf, version);
  }
}
