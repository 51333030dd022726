package io.cairn.examples;

import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.sum;

import org.apache.spark.sql.SparkSession;

/**
 * Adds up each callee's calls, and writes them as HFiles for HBase's bulk loader: {@code
 * TotalsToHBase CALLS SNAPSHOT OUT}. The snapshot is one of the table that is to be loaded.
 */
public final class TotalsToHBase {
  private TotalsToHBase() {}

  public static void main(String[] args) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    spark
        .read()
        .format("cairn")
        .load(args[0])
        .where("callee IS NOT NULL")
        .groupBy("callee")
        .agg(count("*").as("calls"), sum("secs").as("secs"))
        .write()
        .format("cairn")
        .option("format", "hfiles")
        .option("mapping", "callee STRING :key, calls BIGINT d:calls, secs BIGINT d:secs")
        .option("like", args[1])
        .save(args[2]);
  }
}
