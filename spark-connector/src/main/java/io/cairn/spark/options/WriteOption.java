package io.cairn.spark.options;

import io.cairn.error.Names;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The settings of a write or a table. Each has the name of its flag in {@code cairn import}. */
public enum WriteOption {
  KEY(Scope.LAYOUT),
  FAMILY(Scope.LAYOUT),
  INDEX(Scope.LAYOUT),
  SPLITS(Scope.REGIONS),
  SPLITS_FILE(Scope.REGIONS),
  REGIONS(Scope.REGIONS),
  SPLIT_ALGORITHM(Scope.REGIONS),
  COMPRESSION(Scope.FAMILIES),
  ZSTD_FRAMING(Scope.FAMILIES),
  BLOCK_ENCODING(Scope.FAMILIES),
  BLOOM(Scope.FAMILIES),
  BLOOM_PREFIX_LENGTH(Scope.FAMILIES),
  BLOCK_SIZE(Scope.FAMILIES),
  VERSIONS(Scope.FAMILIES),
  TTL(Scope.FAMILIES),
  IN_MEMORY(Scope.FAMILIES),
  DUPLICATES(Scope.ROWS),
  NULLS(Scope.ROWS),
  TIMESTAMP_COLUMN(Scope.ROWS),
  AUTO_COMPACT(Scope.UPKEEP),
  COMPACTION_MIN_FILES(Scope.UPKEEP),
  COMPACTION_MAX_FILES(Scope.UPKEEP),
  COMPACTION_RATIO(Scope.UPKEEP),
  COMPACTION_MAX_OVERLAP(Scope.UPKEEP),
  MAJOR_COMPACTION_PERIOD(Scope.UPKEEP),
  STALL_FILES(Scope.UPKEEP),
  SPLIT_POLICY(Scope.UPKEEP),
  MAX_REGION_SIZE(Scope.UPKEEP),
  RETENTION(Scope.UPKEEP),
  MIRROR(Scope.UPKEEP),
  TIMESTAMP(Scope.WRITE),
  PATH(Scope.WRITE),
  FORMAT(Scope.WRITE),
  MAPPING(Scope.HFILES),
  CATALOG(Scope.HFILES),
  LIKE(Scope.HFILES),
  DELETE_MARKERS(Scope.HFILES),
  KEY_ENCODING(Scope.HFILES);

  /** What a setting is about. */
  public enum Scope {
    LAYOUT,
    REGIONS,
    FAMILIES,
    /** A table may keep these as defaults for its writes. */
    ROWS,
    /** A new table keeps these; a write to another takes them for itself. */
    UPKEEP,
    WRITE,
    HFILES;

    boolean isProperty() {
      return this != WRITE && this != HFILES;
    }
  }

  private static final Map<String, WriteOption> ALIASES =
      Map.of("hbase.columns.mapping", MAPPING, "hbase.spark.query.timestamp", TIMESTAMP);

  public final Scope scope;

  WriteOption(Scope scope) {
    this.scope = scope;
  }

  public static Optional<WriteOption> find(String name) {
    return Stream.of(values())
        .filter(option -> OptionNames.match(option.toString(), name))
        .findFirst()
        .or(() -> Optional.ofNullable(ALIASES.get(name.toLowerCase(Locale.ROOT))));
  }

  /** One of those in the given scopes; any other name is an error that offers the nearest. */
  static WriteOption named(String kind, String name, Predicate<Scope> allowed) {
    return find(name)
        .filter(option -> allowed.test(option.scope))
        .orElseThrow(
            () ->
                Names.unknown(
                    kind,
                    name,
                    Stream.of(values())
                        .filter(option -> allowed.test(option.scope))
                        .map(WriteOption::toString)
                        .toList()));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
