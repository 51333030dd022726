package io.cairn.it.app;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Prints a line for each read. Its arguments: a table, one of its keys, and maybe, if it has a
 * mirror, a snapshot with a folder, into which the calls are written for a bulk load into the
 * snapshot's table.
 */
public final class CallsApp {
  private CallsApp() {}

  public static void main(String[] arguments) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    Dataset<Row> calls = spark.read().format("cairn").load(arguments[0]);
    print(calls.selectExpr("count(*)", "sum(secs)", "max(callee)"));
    print(calls.where(calls.col("id").equalTo(arguments[1])).select("city"));
    if (arguments.length > 2) {
      Dataset<Row> talked = calls.where("secs >= 0").selectExpr("sum(secs)");
      if (!talked.queryExecution().executedPlan().toString().matches("(?s).*Mirror: [1-9].*")) {
        throw new AssertionError("the mirror is not read");
      }
      print(talked);
      print(
          spark
              .read()
              .format("cairn")
              .option("hbase.columns.mapping", "id BIGINT :key, name STRING d:name")
              .load(arguments[2]));
      calls
          .select("start", "city")
          .write()
          .format("cairn")
          .option("format", "hfiles")
          .option("hbase.columns.mapping", "start BIGINT :key, city STRING d:name")
          .option("like", arguments[2])
          .save(arguments[3]);
    }
    spark.stop();
  }

  private static void print(Dataset<Row> rows) {
    System.out.println(rows.collectAsList());
  }
}
