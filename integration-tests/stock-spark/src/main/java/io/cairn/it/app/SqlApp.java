package io.cairn.it.app;

import java.io.IOException;
import org.apache.spark.sql.SparkSession;

/**
 * Takes a table of a catalog through its life, and fails on a wrong answer. Give it a new folder.
 */
public final class SqlApp {
  private SqlApp() {}

  public static void main(String[] arguments) throws IOException {
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      spark.conf().set("spark.sql.catalog.lake", "io.cairn.spark.CairnCatalog");
      spark.conf().set("spark.sql.catalog.lake.warehouse", arguments[0]);
      spark.sql("CREATE NAMESPACE lake.db");
      spark.sql("USE lake.db");
      spark.sql(
          "CREATE TABLE t TBLPROPERTIES ('key' = 'id', 'regions' = '3', 'compression' = 'zstd')"
              + " AS SELECT id, id % 10 AS n, array(string(id)) AS tags FROM range(10000)");
      expect(spark, "SELECT count(*), min(id), max(id) FROM t", "[[10000,0,9999]]");

      spark.sql("DELETE FROM t WHERE n = 9");
      spark.sql("UPDATE t SET n = -1 WHERE id = 5");
      spark.sql(
          "MERGE INTO t USING (SELECT id FROM range(8, 10)) s ON t.id = s.id"
              + " WHEN MATCHED THEN UPDATE SET n = -2"
              + " WHEN NOT MATCHED THEN INSERT (id, n, tags) VALUES (s.id, -3, array('new'))");
      expect(
          spark, "SELECT n, tags[0] FROM t WHERE n < 0 ORDER BY id", "[[-1,5], [-2,8], [-3,new]]");
      expect(spark, "SELECT id FROM t ORDER BY id DESC LIMIT 2", "[[9998], [9997]]");
      expect(spark, "SELECT count(*) FROM t", "[[9001]]");
      expect(spark, "SELECT sum(n) FROM t VERSION AS OF 1", "[[45000]]");

      spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
      spark.read().option("join", "lookup").table("t").createOrReplaceTempView("lookups");
      String join = "SELECT count(*), sum(n) FROM range(4, 20) LEFT JOIN lookups USING (id)";
      expect(spark, join, "[[16,47]]");
      if (!spark.sql("EXPLAIN " + join).first().getString(0).contains("CairnLookupJoin")) {
        throw new AssertionError(join + " scans the table");
      }
    }
  }

  private static void expect(SparkSession spark, String query, String expected) {
    String answer = spark.sql(query).collectAsList().toString();
    if (!answer.equals(expected)) {
      throw new AssertionError(query + " gives " + answer + ", not " + expected);
    }
  }
}
