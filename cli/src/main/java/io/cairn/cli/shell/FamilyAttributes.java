package io.cairn.cli.shell;

import static java.util.stream.Collectors.joining;

import io.cairn.cli.shell.syntax.Value;
import io.cairn.error.Names;
import io.cairn.hfile.BlockEncoding;
import io.cairn.hfile.BloomType;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.scan.Retention;
import io.cairn.scan.Retention.KeepDeleted;
import io.cairn.table.Family;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A family's settings under HBase's names. What {@link #describe} prints, {@link #apply} reads. */
final class FamilyAttributes {
  private static final String PREFIX_LENGTH = "RowPrefixBloomFilter.prefix_length";

  /** They tune region servers, and change no answer. */
  private static final String[] WITHOUT_EFFECT =
      """
      BLOCKCACHE CACHE_DATA_ON_WRITE CACHE_INDEX_ON_WRITE CACHE_BLOOMS_ON_WRITE
      EVICT_BLOCKS_ON_CLOSE PREFETCH_BLOCKS_ON_OPEN IN_MEMORY_COMPACTION INDEX_BLOCK_ENCODING
      REPLICATION_SCOPE COMPRESSION_COMPACT COMPRESS_TAGS ENCODE_ON_DISK DFS_REPLICATION
      STORAGE_POLICY IS_MOB MOB_THRESHOLD MOB_COMPACT_PARTITION_POLICY METADATA"""
          .split("\\s");

  private FamilyAttributes() {}

  /** Takes the options that are a family's, and adds those that do nothing here to a list. */
  static Family apply(Family family, Options options, List<String> ignored) {
    options.refuse("NEW_VERSION_BEHAVIOR", "ENCRYPTION", "ENCRYPTION_KEY");
    ignored.addAll(options.ignore(WITHOUT_EFFECT));
    Options configuration = new Options(options.take("CONFIGURATION").stream().toList());
    Optional<Value> prefixLength = configuration.take(PREFIX_LENGTH);
    configuration.takeRest().forEach(pair -> ignored.add(pair.name().word()));

    HFileOptions files = family.options();
    files = set(files, options.take("BLOCKSIZE"), files::withBlockSize, size -> size.integer(1));
    files =
        set(
            files,
            options.take("COMPRESSION"),
            files::withCompression,
            name(Compression.class, "compression"));
    files =
        set(
            files,
            options.take("DATA_BLOCK_ENCODING"),
            files::withEncoding,
            name(BlockEncoding.class, "block encoding"));
    HFileOptions before = files;
    int length = prefixLength.map(it -> it.integer(1)).orElse(files.bloomPrefixLength());
    files = set(files, prefixLength, it -> before.withBloom(before.bloom(), it), it -> length);
    files =
        set(
            files,
            options.take("BLOOMFILTER"),
            type -> before.withBloom(type, length),
            name(BloomType.class, "bloom filter"));
    return family
        .withInMemory(options.take("IN_MEMORY").map(Value::flag).orElse(family.inMemory()))
        .withOptions(files)
        .withRetention(retention(family.retention(), options));
  }

  private static <T> HFileOptions set(
      HFileOptions files,
      Optional<Value> given,
      Function<T, HFileOptions> with,
      Function<Value, T> read) {
    return given.map(value -> value.blame(() -> with.apply(read.apply(value)))).orElse(files);
  }

  private static <E extends Enum<E>> Function<Value, E> name(Class<E> type, String kind) {
    return value -> value.blame(() -> Names.parse(type, kind, value.word()));
  }

  private static Retention retention(Retention old, Options options) {
    return new Retention(
        options.take("VERSIONS").map(most -> most.integer(1)).orElse(old.versions()),
        options.take("MIN_VERSIONS").map(least -> least.integer(0)).orElse(old.minVersions()),
        options.take("TTL").map(FamilyAttributes::seconds).orElse(old.ttlSeconds()),
        options
            .take("KEEP_DELETED_CELLS")
            .map(name(KeepDeleted.class, "KEEP_DELETED_CELLS"))
            .orElse(old.keepDeleted()));
  }

  /** HBase describes a TTL as {@code FOREVER}, or as in {@code 86400 SECONDS (1 DAY)}. */
  private static int seconds(Value ttl) {
    String text = ttl.word().replaceFirst("(?i) SECONDS?( \\(.*\\))?$", "");
    return text.matches("(?i)FOREVER|-1")
        ? Retention.FOREVER
        : Value.string(ttl.at(), text).integer(1);
  }

  static String describe(Family family) {
    Retention kept = family.retention();
    HFileOptions files = family.options();
    Map<String, Object> all = new LinkedHashMap<>();
    all.put("NAME", family.name());
    all.put("VERSIONS", kept.versions());
    all.put("KEEP_DELETED_CELLS", kept.keepDeleted());
    all.put("DATA_BLOCK_ENCODING", files.encoding());
    all.put(
        "TTL", kept.ttlSeconds() == Retention.FOREVER ? "FOREVER" : kept.ttlSeconds() + " SECONDS");
    all.put("MIN_VERSIONS", kept.minVersions());
    all.put("BLOOMFILTER", files.bloom());
    all.put("IN_MEMORY", family.inMemory());
    all.put("COMPRESSION", files.compression());
    all.put("BLOCKSIZE", files.blockSize());
    String configuration =
        files.bloom() == BloomType.ROWPREFIX_FIXED_LENGTH
            ? ", CONFIGURATION => " + Printer.hash(Map.of(PREFIX_LENGTH, files.bloomPrefixLength()))
            : "";
    return all.entrySet().stream()
        .map(entry -> entry.getKey() + " => " + Printer.quoted(entry.getValue()))
        .collect(joining(", ", "{", configuration + "}"));
  }
}
