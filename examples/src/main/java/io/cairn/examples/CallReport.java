package io.cairn.examples;

import java.util.List;
import org.apache.spark.sql.SparkSession;

/**
 * Loads made-up call records, and reports calls and minutes for each caller by day, month and year:
 * {@code CallReport WAREHOUSE CALLS}.
 */
public final class CallReport {
  private static final String CREATE =
      """
      CREATE TABLE IF NOT EXISTS lake.calls (caller STRING, start TIMESTAMP, callee STRING, secs INT)
      TBLPROPERTIES ('key' = 'bucket(5, caller, month(start)), caller, start')""";

  /** Ten callers take turns, one call every half hour. */
  private static final String LOAD =
      """
      INSERT INTO lake.calls
      SELECT string(13500000000 + id % 10), timestamp_seconds(1767225600 + id * 1800),
             string(13700000000 + id % 7), int(30 + id % 4 * 30)
      FROM made_up""";

  /** One scan gives all three grains. A coarser row has NULL for the finer ones. */
  private static final String REPORT =
      """
      CREATE OR REPLACE TEMPORARY VIEW report AS
      SELECT caller, year, month, day, count(*) AS calls, round(sum(secs) / 60, 1) AS minutes
      FROM (SELECT caller, secs, year(start) AS year, month(start) AS month, day(start) AS day
            FROM lake.calls)
      GROUP BY GROUPING SETS ((caller, year, month, day), (caller, year, month), (caller, year))""";

  /** The key makes this one range in one bucket. */
  private static final String BILL =
      """
      SELECT count(*) AS calls, round(sum(secs) / 60, 1) AS minutes FROM lake.calls
      WHERE caller = '13500000001' AND start >= '2026-01-01' AND start < '2026-02-01'""";

  private CallReport() {}

  public static void main(String[] args) {
    SparkSession spark = Lake.session(args[0]);
    spark.range(Long.parseLong(args[1])).createOrReplaceTempView("made_up");
    List.of(CREATE, LOAD, REPORT).forEach(spark::sql);
    spark.table("report").orderBy("caller", "year", "month", "day").show(10);
    spark.sql(BILL).show();
  }
}
