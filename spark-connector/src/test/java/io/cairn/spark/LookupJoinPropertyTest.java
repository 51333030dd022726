package io.cairn.spark;

import static io.cairn.spark.TestSpark.plan;
import static io.cairn.spark.TestSpark.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random lookup joins on a table with a history give what Spark's own join gives. */
class LookupJoinPropertyTest {
  private static final int JOINS = Integer.getInteger("joins", 4);
  private static final String MAPPING =
      """
      {"rowkey": "s:n", "columns": {"s": {"col": "s", "type": "string", "delimiter": "_"},
       "n": {"col": "n", "type": "int"}, "v": {"cf": "d", "col": "v", "type": "int"},
       "w": {"cf": "e", "col": "w", "type": "string"}}}
      """;
  private static final List<String> KINDS =
      List.of(
          "p JOIN t",
          "t JOIN p",
          "p LEFT JOIN t",
          "p LEFT JOIN t",
          "t RIGHT JOIN p",
          "p SEMI JOIN t",
          "p ANTI JOIN t");
  private static final List<String> TABLE_SIDES =
      List.of(
          "SELECT * FROM stored",
          "SELECT n, s FROM stored",
          "SELECT s, n, 1 AS hit, coalesce(w, 'none') AS w FROM stored WHERE v > 3 OR v IS NULL",
          "SELECT w, n, s, array(v, n) AS a FROM stored WHERE s > 's3' AND w < 'w5'");
  private static final List<String> MORE =
      List.of("", "", " AND (p.id + t.n) % 3 > 0", " AND p.n < 9");

  @TempDir java.nio.file.Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"s, n desc", "bucket(5, s), s, n", "reverse(n), s", "mapped"})
  void sameRowsAsSparksOwnJoin(String key) throws IOException {
    Random random = new Random(key.hashCode());
    Lake lake = new Lake(folder);
    lake.spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
    Map<String, String> options = new HashMap<>(Map.of("path", lake.path("t"), "splitSize", "4k"));
    if (key.equals("mapped")) {
      writeCells(random);
      options.put("catalog", MAPPING);
    } else {
      writeRows(lake, key);
    }
    for (int i = 0; i < JOINS; i++) {
      String query = query(random);
      String mirror = i % 2 == 0 ? "never" : "always";
      Map<String, Dataset<Row>> joins = new HashMap<>();
      for (String how : List.of("scan", "lookup")) {
        DataFrameReader reader = lake.spark.read().format("cairn").options(options);
        reader
            .option("join", how)
            .option("useMirror", mirror)
            .load()
            .createOrReplaceTempView("stored");
        joins.put(how, lake.spark.sql(query));
      }
      assertThat(plan(joins.get("lookup"))).as(query).contains("CairnLookupJoin");
      assertThat(plan(joins.get("scan"))).as(query).doesNotContain("CairnLookupJoin");
      assertThat(rows(joins.get("lookup")).stream().sorted().toList())
          .as(query)
          .isEqualTo(rows(joins.get("scan")).stream().sorted().toList());
    }
  }

  private static void writeRows(Lake lake, String key) throws IOException {
    lake.sql(
        """
        CREATE TABLE t TBLPROPERTIES ('key' = '%s', 'regions' = '3', 'block-size' = '512',
          'family' = 'w=e')
        AS SELECT concat('s', id DIV 30) AS s, int(id %% 30 - 15) AS n,
          nullif(int(id %% 7), 0) AS v, concat('w', nullif(id %% 9, 0)) AS w FROM range(0, 3000, 2)
        """
            .formatted(key));
    lake.mirror("t");
    lake.sql(
        "INSERT INTO t SELECT concat('s', id), int(id % 20 - 10), 9, NULL FROM range(0, 100, 3)",
        "DELETE FROM t WHERE v = 2");
  }

  private void writeCells(Random random) throws IOException {
    Schema mapping = Mappings.parseCatalog(MAPPING);
    TestTable table = TestTable.raw(folder.resolve("t")).splitAt("s3", "s7");
    for (int time = 1; time <= 2; time++) {
      for (int i = 0; i < 1000; i++) {
        String w = random.nextBoolean() ? "w" + random.nextInt(9) : null;
        table.rowAt(time, mapping, "s" + random.nextInt(100), random.nextInt(30) - 15, i % 7, w);
      }
      table.commit();
    }
  }

  /** The probe has NULLs, repeats, and values that no key can hold. */
  private static String query(Random random) {
    return """
        WITH t AS (%s), p AS (
          SELECT id, CASE pmod(hash(id, %2$s), 20) WHEN 0 THEN NULL WHEN 1 THEN 's1_' WHEN 2 THEN ''
              ELSE concat('s', pmod(hash(id, %2$s, 1), %3$s)) END AS s,
            CASE pmod(hash(id, %2$s, 2), 20) WHEN 0 THEN NULL WHEN 1 THEN 4294967296
              ELSE pmod(hash(id, %2$s, 3), 32) - 16 END AS n
          FROM range(0, %4$s, 1, 3))
        SELECT * FROM %5$s ON p.n = t.n AND t.s = p.s%6$s
        """
        .formatted(
            pick(random, TABLE_SIDES),
            random.nextInt(1000),
            pick(random, List.of(5, 110, 110)),
            pick(random, List.of(1, 40, 2000, 2000)),
            pick(random, KINDS),
            pick(random, MORE));
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
