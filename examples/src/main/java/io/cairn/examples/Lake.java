package io.cairn.examples;

import org.apache.spark.sql.SparkSession;

/** The Spark session of the examples. */
final class Lake {
  private Lake() {}

  /** A session whose catalog {@code lake} is a folder, and whose days are those of UTC. */
  static SparkSession session(String warehouse) {
    SparkSession spark = SparkSession.builder().getOrCreate().newSession();
    spark.conf().set("spark.sql.catalog.lake", "io.cairn.spark.CairnCatalog");
    spark.conf().set("spark.sql.catalog.lake.warehouse", warehouse);
    spark.conf().set("spark.sql.session.timeZone", "UTC");
    return spark;
  }
}
