package io.cairn.examples;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.row_number;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Window;

/**
 * Fills {@code visits.person} by looking up each visit's device in {@code devices}, where a device
 * that is not known yet gets one new number: {@code FillColumn VISITS DEVICES}. It can be run again
 * after a failure, but not twice at once.
 */
public final class FillColumn {
  private FillColumn() {}

  public static void main(String[] args) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    String visits = args[0];
    String devices = args[1];
    Dataset<Row> unfilled =
        spark
            .read()
            .format("cairn")
            .load(visits)
            .where("person IS NULL AND device IS NOT NULL")
            .select("id", "device");

    // The new numbers are committed before any visit gets one, so that no device ever has two.
    long highest =
        spark
            .read()
            .format("cairn")
            .load(devices)
            .select(coalesce(max("person"), lit(0L)))
            .first()
            .getLong(0);
    unfilled
        .select("device")
        .distinct()
        .join(lookUp(spark, devices), "device", "left_anti")
        .withColumn("person", row_number().over(Window.orderBy("device")).plus(highest))
        .write()
        .format("cairn")
        .mode("append")
        .save(devices);

    // A write replaces only the columns that it names.
    unfilled
        .join(lookUp(spark, devices), "device")
        .select(col("id"), col("person"))
        .write()
        .format("cairn")
        .mode("append")
        .save(visits);
  }

  /** The newest version of a table, for joins that read only the keys which they ask for. */
  private static Dataset<Row> lookUp(SparkSession spark, String table) {
    return spark.read().format("cairn").option("join", "lookup").load(table);
  }
}
