package io.cairn.it.workload;

import io.cairn.Cairn;
import io.cairn.cli.demo.CallRecords;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import io.cairn.upkeep.Vacuum;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * A table after a year of daily MERGEs, beside a fresh load of the same rows. The arguments are
 * {@code RUNS WAREHOUSE prepare PARQUET SPLITS}, or {@code RUNS OUT query WAREHOUSE}.
 */
public final class AgingSide {
  private static final int MERGES = 365;

  /** The worst moment is looked for among the last versions, which span several compactions. */
  private static final int LAST_VERSIONS = 30;

  private static final int LOOKUPS = 20;

  /** Short queries, so that the median needs more of them. */
  private static final int QUERIES_PER_RUN = 3;

  private AgingSide() {}

  public static void main(String[] arguments) throws Exception {
    boolean prepares = arguments[2].equals("prepare");
    String warehouse = arguments[prepares ? 1 : 3];
    Store.CAIRN.settings(warehouse).forEach(System::setProperty);
    if (prepares) {
      prepare(warehouse, arguments[3], Store.CAIRN.properties(arguments[4], ""));
    } else {
      query(Integer.parseInt(arguments[0]));
    }
  }

  private static void prepare(String warehouse, String parquet, String properties)
      throws IOException {
    SparkSession spark = Side.spark();
    spark.conf().set("spark.sql.shuffle.partitions", Runtime.getRuntime().availableProcessors());
    spark.read().parquet(parquet).cache().createOrReplaceTempView("input");
    load("aged", properties, "input");
    TableLog log = Cairn.table(warehouse + "/aged", new Configuration());
    for (int day = 0; day < MERGES; day++) {
      // The day is data, so that Spark compiles no new code for it.
      spark
          .createDataset(List.of(day), Encoders.INT())
          .toDF("day")
          .createOrReplaceTempView("today");
      spark.sql(
          """
          MERGE INTO lake.aged t USING (
            SELECT /*+ BROADCAST(changes) */ * FROM (
              SELECT id, callee, cell, charge + 1 AS charge, city, kind, roaming, secs + day AS secs, start
              FROM input, today WHERE pmod(xxhash64(id, day), 100) = 0) changes) s
          ON t.id = s.id WHEN MATCHED THEN UPDATE SET %s\
          """
              .formatted(day % 2 == 0 ? "*" : "secs = s.secs, charge = s.charge"));
      if (day % LAST_VERSIONS == 0 && day < MERGES - LAST_VERSIONS) {
        // It only spares the disk: the newest version is the same without.
        new Vacuum(log, Duration.ZERO, null).run();
      }
    }
    long worst = mostOverlaid(log);
    load("fresh", properties, "lake.aged");
    load("fresh_worst", properties, "lake.aged VERSION AS OF " + worst);
    spark.sql("CALL lake.system.tag('aged', 'worst', %d)".formatted(worst));
  }

  private static void load(String table, String properties, String from) {
    Side.spark()
        .sql(
            "CREATE TABLE lake.%s (%s) TBLPROPERTIES (%s)"
                .formatted(table, CallRecords.DDL, properties));
    Side.spark().sql("INSERT INTO lake.%s SELECT * FROM %s".formatted(table, from));
  }

  /** The version with the most in its files: the one just before a compaction. */
  private static long mostOverlaid(TableLog log) throws IOException {
    TableVersion worst = log.latest();
    for (long number = worst.number(), end = number - LAST_VERSIONS; number > end; number--) {
      TableVersion version = log.version(number);
      worst = version.slices().bytes() > worst.slices().bytes() ? version : worst;
    }
    return worst.number();
  }

  private static void query(int runs) throws Exception {
    SparkSession spark = Side.spark();
    List<String> keys =
        spark
            .sql("SELECT id FROM lake.fresh_worst ORDER BY xxhash64(id) LIMIT " + LOOKUPS)
            .as(Encoders.STRING())
            .collectAsList();
    measure("wide", runs, Query.WIDE::answer);
    measure("narrow", runs, Query.NARROW::answer);
    measure("count", runs, calls -> String.valueOf(calls.count()));
    measure(
        "lookup",
        runs,
        calls ->
            keys.stream()
                .map(key -> calls.where(calls.col("id").equalTo(key)).collectAsList())
                .toList()
                .toString());
  }

  /** The tables take turns, so that all meet the same compiled code and the same noise. */
  private static void measure(String query, int runs, Function<Dataset<Row>, String> answer)
      throws Exception {
    Map<String, String> tables =
        Map.of(
            "aged", "aged",
            "fresh", "fresh",
            "worst", "aged VERSION AS OF 'worst'",
            "fresh_worst", "fresh_worst");
    for (int round = -Side.WARM_UP_RUNS; round < QUERIES_PER_RUN * runs; round++) {
      for (var table : tables.entrySet()) {
        new Timing(round < 0 ? 1 : 0, round < 0 ? 0 : 1)
            .measure(
                query + " " + table.getKey(),
                run ->
                    () -> answer.apply(Side.spark().sql("SELECT * FROM lake." + table.getValue())));
      }
    }
  }
}
