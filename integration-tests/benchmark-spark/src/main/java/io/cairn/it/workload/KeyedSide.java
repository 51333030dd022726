package io.cairn.it.workload;

import static org.apache.spark.sql.functions.expr;

import io.cairn.cli.demo.CallRecords;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Writes, changes and queries a table with a primary key, by the same SQL in every {@link Store}.
 * The arguments are {@code RUNS WAREHOUSE WORKLOAD PARQUET SPLITS STORE}.
 */
public final class KeyedSide {
  private static final int UPSERTS = 3;

  /** One in ten of the changed rows gets a new key, and so is inserted. */
  private static final Column SOME_KEYS_NEW = expr("if(start % 10 = 0, id || '+', id)");

  private final SparkSession spark = Side.spark();
  private final Dataset<Row> input;
  private final String properties;
  private final Path warehouse;

  private KeyedSide(String parquet, String properties, Path warehouse) {
    this.input = spark.read().parquet(parquet);
    this.properties = properties;
    this.warehouse = warehouse;
  }

  public static void main(String[] arguments) throws Exception {
    Store store = Store.valueOf(arguments[5]);
    store.settings(arguments[1]).forEach(System::setProperty);
    new KeyedSide(arguments[3], store.properties(arguments[4], ""), Path.of(arguments[1]))
        .measure(arguments[2], Integer.parseInt(arguments[0]));
  }

  private void measure(String workload, int runs) throws Exception {
    spark.sql("CREATE NAMESPACE lake.db");
    if (!workload.equals("write")) {
      load();
    }
    switch (workload) {
      case "write" ->
          new Timing(1, runs)
              .measure(
                  workload,
                  run -> {
                    spark.sql("DROP TABLE IF EXISTS " + Store.TABLE);
                    return this::load;
                  });
      case "upserts" -> upserts(runs);
      case "merge" -> merges(runs);
      case "mirror" -> mirror(runs);
      case "changed" -> changed(runs);
      case "lookup" -> Lookups.measure(input, Store.TABLE, runs);
      default -> throw new IllegalArgumentException(workload);
    }
    Timing.ONCE.measure(
        "fingerprint", run -> () -> Query.FINGERPRINT.answer(spark.table(Store.TABLE)));
  }

  private String load() {
    spark.sql(
        "CREATE TABLE %s (%s) TBLPROPERTIES (%s)"
            .formatted(Store.TABLE, CallRecords.DDL, properties));
    input.createOrReplaceTempView("input");
    return execute("INSERT INTO %s SELECT * FROM input");
  }

  private void upserts(int runs) throws Exception {
    for (int upsert = 0; upsert < UPSERTS; upsert++) {
      stageChanges(upsert, 10, expr("id"));
      execute("INSERT INTO %s SELECT * FROM changes");
    }
    new Timing(Side.WARM_UP_RUNS, runs)
        .measure("upserts", run -> () -> Query.WIDE.answer(spark.table(Store.TABLE)));
  }

  private void mirror(int runs) throws Exception {
    Timing.ONCE.measure("refresh", run -> () -> execute("CALL lake.system.mirror('db.calls')"));
    ShortScans.measure("narrow", Query.NARROW, Store.TABLE, runs);
    ShortScans.measure("wide", Query.WIDE, Store.TABLE, runs);
    changed(runs);
  }

  private void changed(int runs) throws Exception {
    stageChanges(0, 100, SOME_KEYS_NEW);
    execute("INSERT INTO %s SELECT * FROM changes");
    ShortScans.measure("changed", Query.NARROW, Store.TABLE, runs);
  }

  /** Each run changes other rows. */
  private void merges(int runs) throws Exception {
    new Timing(2, runs)
        .measure(
            "merge",
            run -> {
              stageChanges(run, 100, SOME_KEYS_NEW);
              return () ->
                  execute(
                      "MERGE INTO %s t USING changes s ON t.id = s.id"
                          + " WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");
            });
  }

  /** Makes the view {@code changes}: a random one in {@code every} rows, with new values. */
  private void stageChanges(int seed, int every, Column key) {
    String folder = warehouse.resolve("changes" + seed).toString();
    input
        .where("pmod(xxhash64(id, %s), %s) = 0".formatted(seed, every))
        .withColumns(
            Map.of("id", key, "secs", expr("secs + 10 + " + seed), "charge", expr("charge + 1")))
        .write()
        .parquet(folder);
    spark.read().parquet(folder).createOrReplaceTempView("changes");
  }

  private String execute(String statement) {
    spark.sql(statement.formatted(Store.TABLE));
    return "done";
  }
}
