package io.cairn.spark.options;

import io.cairn.error.Names;
import java.util.List;
import java.util.stream.Stream;

/** The options of a read, each with the names that Spark, hbase-spark and SHC know it by. */
enum ReadOption {
  PATH("path"),
  PATHS("paths"),
  MAPPING("mapping", "hbase.columns.mapping"),
  CATALOG("catalog"),
  VERSION("version", "versionAsOf"),
  TIMESTAMP_AS_OF("timestampAsOf"),
  FAMILIES("families"),
  VERSIONS("versions"),
  /** Unlike {@link #VERSIONS}, it is allowed with a mapping, whose rows show the newest anyway. */
  MAX_VERSIONS("maxVersions", "hbase.spark.query.maxVersions"),
  TIMESTAMP("timestamp", "hbase.spark.query.timestamp"),
  MIN_STAMP("minStamp", "minTimestamp", "hbase.spark.query.timerange.start"),
  MAX_STAMP("maxStamp", "maxTimestamp", "hbase.spark.query.timerange.end"),
  SPLIT_SIZE("splitSize"),
  USE_MIRROR("useMirror"),
  JOIN("join"),
  MERGE_TO_LATEST("mergeToLatest"),
  ENCODER("hbase.spark.query.encoder"),
  RESTRICTIVE("restrictive"),
  /** Spark adds these to the options of {@code CREATE TABLE ... USING cairn}. */
  TABLE_PROPERTY("owner", "provider", "location", "external", "comment", "transient_lastDdlTime"),
  /**
   * These find a cluster, tune its scanners or shape a new table: no read of files depends on them.
   */
  NO_EFFECT(
      "hbase.table",
      "hbase.spark.use.hbasecontext",
      "hbase.spark.config.location",
      "hbase.spark.pushdown.columnfilter",
      "hbase.spark.query.cacheblocks",
      "hbase.spark.query.cachedrows",
      "hbase.spark.query.batchsize",
      "hbase.spark.bulkget.size",
      "hbase.use.hbase.context",
      "hbase.config.resources",
      "hbase.push.down.column.filter",
      "hbase.zookeeper.quorum",
      "hbase.zookeeper.property.clientPort",
      "zookeeper.znode.parent",
      "spark.hbase.blockcache.enable",
      "spark.hbase.cacheSize",
      "spark.hbase.batchNum",
      "spark.hbase.bulkGetSize",
      "hbaseConfiguration",
      "hbaseConfigFile",
      "newtable",
      "regionStart",
      "regionEnd",
      "minTableSplitPoint",
      "maxTableSplitPoint");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> names;

  ReadOption(String... names) {
    this.names = List.of(names);
  }

  static ReadOption named(String name) {

    for (ReadOption option : values()) {
      if (option.names.stream().anyMatch(known -> OptionNames.match(known, name))) {
        return option;
      }
    }
    throw Names.unknown(
        "option", name, Stream.of(values()).flatMap(option -> option.names.stream()).toList());
  }

  boolean hasEffect() {
    return this != TABLE_PROPERTY && this != NO_EFFECT;
  }

  /** Whether this is one of the names that neither a read nor a write has a use for. */
  static boolean isIgnored(String name) {
    return Stream.of(TABLE_PROPERTY, NO_EFFECT)
        .flatMap(option -> option.names.stream())
        .anyMatch(known -> OptionNames.match(known, name));
  }
}
