package io.cairn.it.workload;

import org.apache.spark.sql.Row;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.DataFrameWriter;

/**
 * Finds the calls of one account after another, of which there are 50,000. Its arguments are {@code
 * RUNS OUT WORKLOADS PARQUET SPLITS}, and then the columns to index, which may be none.
 */
public final class IndexSide {
  private static final int ACCOUNTS = 50_000;
  private static final int QUERIES = 10;

  private IndexSide() {}

  public static void main(String[] arguments) throws Exception {
    String table = arguments[1];
    DataFrameWriter<Row> calls =
        Side.spark()
            .read()
            .parquet(arguments[3])
            .selectExpr("*", "int(pmod(xxhash64(id), %s)) AS account".formatted(ACCOUNTS))
            .write()
            .format("cairn")
            .option("key", "id")
            .option("splits", arguments[4])
            .option("compression", "zstd")
            .option("index", arguments[5])
            .mode("overwrite");
    new Timing(1, 1)
        .measure(
            "write",
            run ->
                () -> {
                  calls.save(table);
                  return "done";
                });
    Timing timing = new Timing(Side.WARM_UP_RUNS, Integer.parseInt(arguments[0]));
    timing.measure("spark", run -> () -> findAll(account -> inSpark(table, account)));
  }

  private static String findAll(IntFunction<List<?>> query) {
    List<?> rows =
        IntStream.range(0, QUERIES)
            .mapToObj(i -> query.apply(i * (ACCOUNTS / QUERIES)))
            .flatMap(List::stream)
            .toList();
    return rows.size() + " rows, " + rows.toString().hashCode();
  }

  private static List<?> inSpark(String table, int account) {
    return Side.spark()
        .read()
        .format("cairn")
        .load(table)
        .where("account = " + account)
        .collectAsList();
  }
}
