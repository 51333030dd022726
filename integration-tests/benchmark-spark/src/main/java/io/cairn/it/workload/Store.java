package io.cairn.it.workload;

import java.util.Map;

/** A catalog whose tables have a primary key, and how it keeps {@code calls} in four parts. */
enum Store {
  CAIRN("io.cairn.spark.CairnCatalog", "", "'key' = 'id', 'splits' = '%s', 'compression' = 'zstd'"),
  /** Like Cairn it merges as it reads, and no compaction is charged to a write. */
  PAIMON(
      Store.PAIMON_CATALOG, Store.PAIMON_EXTENSION, Store.PAIMON_TABLE + ", 'write-only' = 'true'"),
  /** It finds the rows that an upsert replaces as it writes, so that a read need not merge. */
  PAIMON_DELETION_VECTORS(
      Store.PAIMON_CATALOG,
      Store.PAIMON_EXTENSION,
      Store.PAIMON_TABLE + ", 'deletion-vectors.enabled' = 'true'");

  static final String TABLE = "lake.db.calls";

  private static final String PAIMON_CATALOG = "org.apache.paimon.spark.SparkCatalog";
  private static final String PAIMON_EXTENSION =
      "org.apache.paimon.spark.extensions.PaimonSparkSessionExtensions";
  private static final String PAIMON_TABLE =
      "'primary-key' = 'id', 'bucket' = '4', 'file.compression' = 'zstd', 'write-buffer-size' = '512 mb'";

  private final String catalog;
  private final String extension;
  private final String properties;

  Store(String catalog, String extension, String properties) {
    this.catalog = catalog;
    this.extension = extension;
    this.properties = properties;
  }

  Map<String, String> settings(String warehouse) {
    return Map.of(
        "spark.sql.catalog.lake", catalog,
        "spark.sql.catalog.lake.warehouse", warehouse,
        "spark.sql.extensions", extension);
  }

  /**
   * @param families Cairn's list of {@code COLUMN=FAMILY}, which may be empty
   */
  String properties(String splits, String families) {
    boolean apart = this == CAIRN && !families.isEmpty();
    return properties.formatted(splits) + (apart ? ", 'family' = '" + families + "'" : "");
  }

  /** More properties, with which the files stay as they were written. Paimon's do already. */
  String uncompacted(int versions) {
    return this == CAIRN ? ", 'auto-compact' = 'false', 'versions' = '" + versions + "'" : "";
  }

  /** The name of its data source. */
  String format() {
    return this == CAIRN ? "cairn" : "paimon";
  }

  /** The folder of {@link #TABLE}. */
  String path(String warehouse) {
    return warehouse + (this == CAIRN ? "/db/calls" : "/db.db/calls");
  }
}
