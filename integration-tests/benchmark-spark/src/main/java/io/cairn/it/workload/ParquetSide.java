package io.cairn.it.workload;

import io.cairn.cli.demo.CallRecords;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Plain Parquet. With {@code RUNS OUT lookup PARQUET} it looks up keys in four files that are
 * sorted by key, with {@code scan} for {@code lookup} it scans them, and with {@code RUNS OUT
 * convert CSV} it writes the rows in the order that they have.
 */
public final class ParquetSide {
  private static final String MIRROR_CODEC = "snappy";

  private ParquetSide() {}

  public static void main(String[] arguments) throws Exception {
    SparkSession spark = Side.spark();
    String out = arguments[1];
    if (arguments[2].equals("convert")) {
      spark
          .read()
          .schema(CallRecords.DDL)
          .option("header", true)
          .csv(arguments[3])
          .write()
          .parquet(out);
      return;
    }
    Dataset<Row> input = spark.read().parquet(arguments[3]);
    boolean scans = arguments[2].equals("scan");
    input
        .repartitionByRange(4, input.col("id"))
        .sortWithinPartitions("id")
        .write()
        .option("compression", scans ? MIRROR_CODEC : Side.PARQUET_CODEC)
        .parquet(out);
    spark.read().parquet(out).createOrReplaceTempView("sorted");
    int runs = Integer.parseInt(arguments[0]);
    if (scans) {
      ShortScans.measure("narrow", Query.NARROW, "sorted", runs);
      ShortScans.measure("wide", Query.WIDE, "sorted", runs);
    } else {
      Lookups.measure(input, "sorted", runs);
    }
  }
}
