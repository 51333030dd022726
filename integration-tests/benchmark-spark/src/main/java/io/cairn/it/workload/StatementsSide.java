package io.cairn.it.workload;

import static org.apache.spark.sql.functions.expr;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/**
 * Writes and changes tables of several shapes, in every way that Spark offers. The arguments are
 * {@code RUNS SCRATCH STATEMENTS STORE WARM_UPS WAREHOUSE}, and {@code NAME PARQUET SPLITS FAMILIES
 * FILES VERSIONS DELETED} for each table. A result is named {@code NAME SIZE STATEMENT}, where the
 * size is {@code small} or {@code full}.
 */
public final class StatementsSide {
  private static final int SMALL_ROWS = 1000;
  private static final int MICRO_BATCHES = 4;
  private static final String ONE_PERCENT = "pmod(xxhash64(id, %s), 100) = 0";

  private interface Statement {
    void run() throws Exception;

    default String answer() throws Exception {
      run();
      return "done";
    }
  }

  /**
   * How a table is filled.
   *
   * @param files the number of writes that share the rows
   * @param versions how often each of them is made
   * @param deleted a condition for the rows that are then deleted, or the empty string
   */
  private record Filling(int files, int versions, String deleted) {
    boolean isOneWrite() {
      return files == 1 && versions == 1 && deleted.isEmpty();
    }
  }

  private record Target(Store store, String warehouse, String properties, Filling filling) {
    String path() {
      return store.path(warehouse);
    }
  }

  private final SparkSession spark = Side.spark();
  private final Target target;
  private final Path scratch;
  private final Dataset<Row> input;

  /** The first column outside the key, and another value for it. */
  private final String column;

  private final String changed;

  /** Counts the changes, so that each meets other rows. */
  private int seed;

  private StatementsSide(Target target, Path scratch, Dataset<Row> input) {
    this.target = target;
    this.scratch = scratch;
    this.input = input;
    StructField first = input.schema().apply(1);
    this.column = first.name();
    this.changed =
        first.dataType().equals(DataTypes.StringType)
            ? "concat(%s, '+')".formatted(column)
            : "cast(coalesce(%s %% 100, 0) + 1 AS %s)".formatted(column, first.dataType().sql());
  }

  public static void main(String[] arguments) throws Exception {
    int runs = Integer.parseInt(arguments[0]);
    Path scratch = Path.of(arguments[1]);
    List<String> statements = List.of(arguments[2].split(","));
    Store store = Store.valueOf(arguments[3]);
    Timing timing = new Timing(Integer.parseInt(arguments[4]), runs);
    store.settings(arguments[5]).forEach(System::setProperty);
    Side.spark().sql("CREATE NAMESPACE lake.db");
    for (int at = 6; at < arguments.length; at += 7) {
      Filling filling =
          new Filling(
              Integer.parseInt(arguments[at + 4]),
              Integer.parseInt(arguments[at + 5]),
              arguments[at + 6]);
      String properties =
          store.properties(arguments[at + 2], arguments[at + 3])
              + (filling.isOneWrite() ? "" : store.uncompacted(filling.versions()));
      Target target = new Target(store, arguments[5], properties, filling);
      Dataset<Row> full = Side.spark().read().parquet(arguments[at + 1]);
      Dataset<Row> small =
          stored(full.orderBy(expr("xxhash64(id)")).limit(SMALL_ROWS), scratch.resolve("small"));
      new StatementsSide(target, scratch, small)
          .measure(arguments[at] + " small ", statements, new Timing(1, runs));
      new StatementsSide(target, scratch, full)
          .measure(arguments[at] + " full ", statements, timing);
    }
  }

  private static Dataset<Row> stored(Dataset<Row> rows, Path folder) {
    rows.write().mode("overwrite").parquet(folder.toString());
    return Side.spark().read().parquet(folder.toString());
  }

  private void measure(String name, List<String> statements, Timing timing) throws Exception {
    if (!List.of("insert", "save").contains(statements.get(0))) {
      prepare("insert").run();
    }
    for (String statement : statements) {
      timing.measure(name + statement, run -> prepare(statement)::answer);
    }
    Timing.ONCE.measure(
        name + "fingerprint", run -> () -> Query.FINGERPRINT.answer(spark.table(Store.TABLE)));
  }

  /** Does what is not to be timed, and returns the statement. */
  private Statement prepare(String statement) {
    String someRows = ONE_PERCENT.formatted(++seed);
    return switch (statement) {
      case "insert" ->
          intoNewTable(
              rows -> {
                rows.createOrReplaceTempView("input");
                spark.sql("INSERT INTO " + Store.TABLE + " SELECT * FROM input");
              });
      case "save" ->
          intoNewTable(
              rows ->
                  rows.write().format(target.store().format()).mode("append").save(target.path()));
      case "merge" -> {
        changes(someRows).createOrReplaceTempView("changes");
        yield sql(
            "MERGE INTO %s t USING changes s ON t.id = s.id"
                + " WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");
      }
      case "merge_into" ->
          changes(someRows)
                  .as("s")
                  .mergeInto(Store.TABLE, expr("calls.id = s.id"))
                  .whenMatched()
                  .updateAll()
                  .whenNotMatched()
                  .insertAll()
              ::merge;
      case "update" ->
          () ->
              spark.sql(
                  "UPDATE %s SET %s = %s WHERE %s"
                      .formatted(Store.TABLE, column, changed, someRows));
      case "delete" -> sql("DELETE FROM %s WHERE " + someRows);
      case "stream" -> stream();
      default -> throw new IllegalArgumentException(statement);
    };
  }

  private Statement sql(String statement) {
    return () -> spark.sql(statement.formatted(Store.TABLE));
  }

  private Statement intoNewTable(Consumer<Dataset<Row>> write) {
    spark.sql("DROP TABLE IF EXISTS " + Store.TABLE);
    spark.sql(
        "CREATE TABLE %s (%s) TBLPROPERTIES (%s)"
            .formatted(Store.TABLE, input.schema().toDDL(), target.properties()));
    Filling filling = target.filling();
    List<Dataset<Row>> parts = filling.files() == 1 ? List.of(input) : parts(filling.files());
    return () -> {
      for (int version = 0; version < filling.versions(); version++) {
        parts.forEach(write);
      }
      if (!filling.deleted().isEmpty()) {
        spark.sql("DELETE FROM " + Store.TABLE + " WHERE " + filling.deleted());
      }
    };
  }

  private List<Dataset<Row>> parts(int count) {
    Dataset<Row> all = stored(input.repartition(count, expr("id")), scratch.resolve("parts"));
    return Stream.of(all.inputFiles()).sorted().map(file -> spark.read().parquet(file)).toList();
  }

  /** Some rows with a new value. One in ten gets a new key, and so is inserted. */
  private Dataset<Row> changes(String condition) {
    return stored(changed(condition), scratch.resolve("changes"));
  }

  private Dataset<Row> changed(String condition) {
    Column key = expr("if(pmod(hash(id), 10) = 0, id || '+', id)");
    return input.where(condition).withColumns(Map.of("id", key, column, expr(changed)));
  }

  /** Micro-batches that each upsert 1% of the rows. */
  private Statement stream() {
    Path folder = scratch.resolve("changes");
    String condition = "pmod(xxhash64(id, %s), 100) < %s".formatted(seed, MICRO_BATCHES);
    stored(changed(condition).repartition(MICRO_BATCHES), folder);
    DataStreamWriter<Row> sink =
        spark
            .readStream()
            .schema(input.schema())
            .option("maxFilesPerTrigger", 1)
            .parquet(folder.toString())
            .writeStream()
            .format(target.store().format())
            .trigger(Trigger.AvailableNow())
            .option("checkpointLocation", scratch.resolve(UUID.randomUUID().toString()).toString());
    return () -> sink.start(target.path()).awaitTermination();
  }
}
