package io.cairn.it.workload;

import io.cairn.spark.CairnProcedures;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Joins lists of keys to a table of accounts. With {@code RUNS OUT prepare ROWS} it writes the
 * table and the lists, and with {@code RUNS OUT LISTS INPUTS HOW} it times a join with each of the
 * lists. A list whose name ends in {@code -narrow} takes one number from the table.
 */
public final class JoinSide {
  private static final int REGIONS = 16;
  private static final String NARROW = "-narrow";

  /** How the accounts are read. */
  private enum How {
    LOOKUP("lookup", "never"),
    SCAN("scan", "never"),
    LOOKUP_WITH_MIRROR("lookup", "auto"),
    SCAN_WITH_MIRROR("scan", "auto"),
    PARQUET("", "");

    final String join;
    final String useMirror;

    How(String join, String useMirror) {
      this.join = join;
      this.useMirror = useMirror;
    }
  }

  /** A list has one of every so many keys of a part of the table, in random order. */
  private enum Keys {
    RANGE(10, 100),
    SCATTERED(1000, 1),
    DENSE(100, 1);

    final int spacing;
    final int partsOfTable;

    Keys(int spacing, int partsOfTable) {
      this.spacing = spacing;
      this.partsOfTable = partsOfTable;
    }

    String folder(String inputs) {
      return inputs + "/" + name().toLowerCase(Locale.ROOT);
    }
  }

  private JoinSide() {}

  public static void main(String[] arguments) throws Exception {
    if (arguments[2].equals("prepare")) {
      prepare(arguments[1], Long.parseLong(arguments[3]));
      return;
    }
    Timing timing = new Timing(Side.WARM_UP_RUNS, Integer.parseInt(arguments[0]));
    for (String list : arguments[2].split(",")) {
      Keys keys = Keys.valueOf(list.replace(NARROW, "").toUpperCase(Locale.ROOT));
      How how = How.valueOf(arguments[4]);
      timing.measure(list, run -> () -> join(arguments[3], keys, how, list.endsWith(NARROW)));
    }
  }

  private static String join(String inputs, Keys keys, How how, boolean narrow) {
    DataFrameReader reader = Side.spark().read();
    Dataset<Row> accounts =
        how == How.PARQUET
            ? reader
                .schema("id bigint, name string, city string, balance double")
                .parquet(inputs + "/parquet")
            : reader
                .format("cairn")
                .option("join", how.join)
                .option("useMirror", how.useMirror)
                .load(inputs + "/cairn");
    return Side.spark()
        .read()
        .schema("id bigint, amount int")
        .parquet(keys.folder(inputs))
        .join(narrow ? accounts.select("id", "balance") : accounts, "id")
        .selectExpr("count(*)", "bit_xor(xxhash64(*))")
        .collectAsList()
        .toString();
  }

  private static void prepare(String inputs, long rows) {
    Dataset<Row> accounts =
        Side.spark()
            .range(0, rows, 1, REGIONS)
            .selectExpr(
                "id",
                "concat('holder ', pmod(xxhash64(id), 1000000000)) AS name",
                "concat('city ', pmod(hash(id), 500)) AS city",
                "pmod(hash(id, 1), 1000000) / 100 AS balance");
    accounts.write().option("compression", Side.PARQUET_CODEC).parquet(inputs + "/parquet");
    accounts
        .write()
        .format("cairn")
        .option("key", "id")
        .option("regions", REGIONS)
        .option("compression", Side.PARQUET_CODEC)
        .save(inputs + "/cairn");
    CairnProcedures.call("mirror", inputs + "/cairn", Map.of());
    for (Keys keys : Keys.values()) {
      long part = rows / keys.partsOfTable;
      long first = (rows - part) / 3;
      Side.spark()
          .range(first, first + part, keys.spacing)
          .selectExpr("id + pmod(hash(id), %s) AS id".formatted(keys.spacing), "hash(id) AS amount")
          .orderBy("amount")
          .write()
          .parquet(keys.folder(inputs));
    }
  }
}
