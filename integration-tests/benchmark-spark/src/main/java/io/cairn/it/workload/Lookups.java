package io.cairn.it.workload;

import static org.apache.spark.sql.functions.expr;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;

/** A run is twenty SQL queries, one after another, each for the whole row of one random key. */
final class Lookups {
  private static final int QUERIES = 20;

  private Lookups() {}

  static void measure(Dataset<Row> input, String table, int runs) throws Exception {
    List<String> keys =
        input
            .select("id")
            .orderBy(expr("xxhash64(id)"))
            .limit(QUERIES)
            .as(Encoders.STRING())
            .collectAsList();
    String query = "SELECT * FROM " + table + " WHERE id = '%s'";
    new Timing(2 * Side.WARM_UP_RUNS, runs)
        .measure(
            "lookup",
            run ->
                () ->
                    keys.stream()
                        .map(key -> input.sparkSession().sql(query.formatted(key)).collectAsList())
                        .toList()
                        .toString());
  }
}
