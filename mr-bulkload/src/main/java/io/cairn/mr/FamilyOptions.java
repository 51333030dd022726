package io.cairn.mr;

import io.cairn.hbase.LoadTarget;
import io.cairn.load.FamilySettings;
import io.cairn.table.Family;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The flags that set up column families. Each applies to all of them. */
@Command(optionListHeading = "Families")
public final class FamilyOptions {
  @Option(
      names = "--compression",
      paramLabel = "CODEC",
      description = "none, gz, snappy, lz4 (default) or zstd.")
  private @Nullable String compression;

  @Option(
      names = "--zstd-framing",
      paramLabel = "FRAMING",
      description = "Which ZSTD codec HBase has: hadoop (the native one) or block (its own).")
  private @Nullable String zstdFraming;

  @Option(
      names = "--block-encoding",
      paramLabel = "NAME",
      description = "none, prefix, diff, fast_diff (default) or row_index_v1.")
  private @Nullable String encoding;

  @Option(
      names = "--bloom",
      paramLabel = "TYPE",
      description = "none, row (default), rowcol or rowprefix_fixed_length.")
  private @Nullable String bloom;

  @Option(
      names = "--bloom-prefix-length",
      paramLabel = "BYTES",
      description = "How much of a key a prefix bloom filter takes.")
  private @Nullable Integer bloomPrefixLength;

  @Option(names = "--block-size", paramLabel = "BYTES", description = "Default: 65536.")
  private @Nullable Integer blockSize;

  @Option(
      names = "--versions",
      paramLabel = "N",
      description = "How many versions of a column are kept. Default: 1.")
  private @Nullable Integer versions;

  @Option(
      names = "--ttl",
      paramLabel = "SECONDS",
      description = "The age at which cells expire. Default: never.")
  private @Nullable Integer ttl;

  @Option(
      names = "--in-memory",
      description = "Gives the blocks first call on the cache of a program that opens the table.")
  private @Nullable Boolean inMemory;

  /** The family with the given flags applied. */
  public Family apply(Family family) {
    return settings().apply(family);
  }

  /** The table that these flags describe, for files that HBase is to load. */
  LoadTarget applyTo(LoadTarget target) {
    return settings().applyTo(target);
  }

  FamilySettings settings() {
    return new FamilySettings(
        compression,
        zstdFraming,
        encoding,
        bloom,
        bloomPrefixLength,
        blockSize,
        versions,
        ttl,
        inMemory);
  }
}
