package io.cairn.load;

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

/** What the user says about a column family. Each setting is null if it is not given. */
public record FamilySettings(
    @Nullable String compression,
    @Nullable String zstdFraming,
    @Nullable String encoding,
    @Nullable String bloom,
    @Nullable Integer bloomPrefixLength,
    @Nullable Integer blockSize,
    @Nullable Integer versions,
    @Nullable Integer ttl,
    @Nullable Boolean inMemory) {

  /** The family with the given settings applied. */
  public Family apply(Family family) {
    Retention retention = family.retention();
    return family
        .withOptions(applyToFiles(family.options()))
        .withInMemory(Objects.requireNonNullElse(inMemory, family.inMemory()))
        .withRetention(
            retention
                .withVersions(Objects.requireNonNullElse(versions, retention.versions()))
                .withTtlSeconds(Objects.requireNonNullElse(ttl, retention.ttlSeconds())));
  }

  /** The same for the settings that say how files are written. */
  private HFileOptions applyToFiles(HFileOptions base) {
    return new HFileOptions(
        encoding == null
            ? base.encoding()
            : Names.parse(BlockEncoding.class, "block encoding", encoding),
        compression == null
            ? base.compression()
            : Names.parse(Compression.class, "compression", compression),
        Objects.requireNonNullElse(framing(), base.zstdFraming()),
        bloom == null ? base.bloom() : Names.parse(BloomType.class, "bloom type", bloom),
        Objects.requireNonNullElse(bloomPrefixLength, base.bloomPrefixLength()),
        Objects.requireNonNullElse(blockSize, base.blockSize()));
  }

  private @Nullable ZstdFraming framing() {
    return zstdFraming == null ? null : Names.parse(ZstdFraming.class, "ZSTD framing", zstdFraming);
  }

  /** The table that these settings describe, for files that HBase is to load. */
  public LoadTarget applyTo(LoadTarget target) {
    if (versions != null || ttl != null || inMemory != null) {
      throw new UsageException(
          "versions, ttl and in-memory are the HBase table's; files do not hold them");
    }
    return target.withOverrides(this::applyToFiles).withZstdFraming(framing());
  }
}
