package io.cairn.it.workload;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.TypedScan;
import io.cairn.api.Where;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;

/**
 * Finds the calls of one account after another, of which there are 50,000. Its arguments are {@code
 * RUNS OUT WORKLOADS PARQUET SPLITS}, and then the columns to index, which may be none.
 */
public final class IndexSide {
  private static final int ACCOUNTS = 50_000;
  private static final int QUERIES = 10;

  private interface Finder {
    List<?> callsOf(int account) throws IOException;
  }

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
    timing.measure("spark", run -> () -> findAll(QUERIES, account -> inSpark(table, account)));
    try (Table open = Cairn.openReadOnly(table)) {
      timing.measure("java", run -> () -> findAll(1, account -> inJava(open, account)));
    }
  }

  private static String findAll(int queries, Finder finder) throws IOException {
    List<Object> rows = new ArrayList<>();
    for (int account = 0; account < ACCOUNTS; account += ACCOUNTS / queries) {
      rows.addAll(finder.callsOf(account));
    }
    return rows.size() + " rows, " + rows.toString().hashCode();
  }

  private static List<?> inJava(Table table, int account) throws IOException {
    return table.typed().scan(TypedScan.where(Where.equal("account", account))).stream().toList();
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
