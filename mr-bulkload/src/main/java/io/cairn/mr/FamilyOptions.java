package io.cairn.mr;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.hbase.LoadTarget;
import io.cairn.hfile.BlockEncoding;
import io.cairn.hfile.BloomType;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.ZstdFraming;
import io.cairn.scan.Retention;
import io.cairn.table.Family;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that set up column families. Each applies to all of them. */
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

  /** The family with the given flags applied. */
  public Family apply(Family family) {
    Retention retention = family.retention();
    return family
        .withOptions(applyToFiles(family.options()))
        .withRetention(
            retention
                .withVersions(Objects.requireNonNullElse(versions, retention.versions()))
                .withTtlSeconds(Objects.requireNonNullElse(ttl, retention.ttlSeconds())));
  }

  /** The same for the flags that say how files are written. */
  public HFileOptions applyToFiles(HFileOptions base) {
    return new HFileOptions(
        encoding == null
            ? base.encoding()
            : Names.parse(BlockEncoding.class, "block encoding", encoding),
        compression == null
            ? base.compression()
            : Names.parse(Compression.class, "compression", compression),
        Objects.requireNonNullElse(zstdFraming(), base.zstdFraming()),
        bloom == null ? base.bloom() : Names.parse(BloomType.class, "bloom type", bloom),
        Objects.requireNonNullElse(bloomPrefixLength, base.bloomPrefixLength()),
        Objects.requireNonNullElse(blockSize, base.blockSize()));
  }

  public @Nullable ZstdFraming zstdFraming() {
    return zstdFraming == null ? null : Names.parse(ZstdFraming.class, "ZSTD framing", zstdFraming);
  }

  /** The table that these flags describe, for files that HBase is to load. */
  public LoadTarget applyTo(LoadTarget target) {
    if (versions != null || ttl != null) {
      throw new UsageException(
          "--versions and --ttl are the HBase table's; files do not hold them");
    }
    return target.withOverrides(this::applyToFiles).withZstdFraming(zstdFraming());
  }
}
