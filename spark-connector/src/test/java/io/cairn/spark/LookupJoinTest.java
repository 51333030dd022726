package io.cairn.spark;

import static io.cairn.spark.TestSpark.plan;
import static io.cairn.spark.TestSpark.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.spark.engine.Seqs;
import io.cairn.spark.join.CairnLookupJoinExec;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LookupJoinTest {
  private static final String LOOKUP = "CairnLookupJoin";
  private static final int USERS = 60_000;

  @TempDir static java.nio.file.Path folder;
  private static Lake lake;
  private static SparkSession spark;

  @BeforeAll
  static void makeUsers() {
    lake = new Lake(folder);
    spark = lake.spark;
    // Each user has an even number, and a name that does not compress.
    lake.writer(
            "SELECT 2 * id AS id, sha2(string(id), 256) AS name, int(id % 90) AS age FROM range(%s)"
                .replace("%s", "" + USERS),
            "key",
            "id",
            "regions",
            "3",
            "block-size",
            "8192")
        .save(lake.path("users"));
    spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
    spark.conf().set("spark.sql.codegen.factoryMode", "FALLBACK");
    lookUp("users").createOrReplaceTempView("users");
  }

  private static Dataset<Row> lookUp(String table) {
    return spark.read().format("cairn").option("join", "lookup").load(lake.path(table));
  }

  /** Runs a join of some ids, and gives the rows that it finds and what it has counted. */
  private static Map<String, Long> work(String ids) {
    return work(spark.sql(ids).join(lookUp("users"), "id").selectExpr("count(name)"));
  }

  private static Map<String, Long> work(Dataset<Row> join) {
    long found = join.collectAsList().get(0).getLong(0);
    SparkPlan step =
        join.queryExecution().executedPlan().find(CairnLookupJoinExec.class::isInstance).get();
    Map<String, Long> counts = new HashMap<>(Map.of("found", found));
    step.metrics().foreach(metric -> counts.put(metric._1(), metric._2().value()));
    return counts;
  }

  @Test
  void keysThatLieFarApartAreGets() {
    Map<String, Long> work = work("SELECT id * 12000 + 6002 AS id FROM range(10)");
    assertThat(work).containsEntry("found", 10L).containsEntry("READS", work.get("BLOCKS_READ"));
    // The end of a block's last row is known only from the next block.
    assertThat(work.get("BLOCKS_READ")).isBetween(10L, 12L);
  }

  @Test
  void theMirrorIsReadOnlyForManyKeysAndFewColumns() throws IOException {
    lake.writer("TABLE users", "key", "id").save(lake.path("mirrored"));
    lake.mirror("mirrored");
    Dataset<Row> many =
        spark.sql("SELECT id * 7 AS id FROM range(10000)").join(lookUp("mirrored"), "id");
    Dataset<Row> few =
        spark.sql("SELECT id * 7000 AS id FROM range(10)").join(lookUp("mirrored"), "id");

    assertThat(work(many.selectExpr("count(age)")))
        .containsEntry("found", 5000L)
        .containsEntry("BLOCKS_READ", 0L);
    assertThat(work(many.selectExpr("count(name)"))).containsEntry("MIRROR_ROWS", 0L);
    assertThat(work(few.selectExpr("count(age)"))).containsEntry("MIRROR_ROWS", 0L);
  }

  @Test
  void bloomFiltersAnswerForMissingKeys() {
    Map<String, Long> work = work("SELECT id * 1000 + 1 AS id FROM range(100)");
    assertThat(work).containsEntry("found", 0L);
    assertThat(work.get("BLOCKS_SKIPPED")).isGreaterThan(90);
    assertThat(work.get("BLOCKS_READ")).isLessThan(10);
  }

  @Test
  void keysInOneRangeReadThatRangeAndEachKeyOnce() {
    Map<String, Long> work = work("SELECT 50000 + 2 * (id % 500) AS id FROM range(1500)");
    assertThat(work).containsEntry("found", 1500L).containsEntry("keys", 500L);
    assertThat(work.get("BLOCKS_READ")).isBetween(5L, 12L);
  }

  @Test
  void scatteredKeysAreMerged() {
    Map<String, Long> work = work("SELECT id * 40 AS id FROM range(3000)");
    assertThat(work).containsEntry("found", 3000L);
    assertThat(work.get("READS")).isLessThan(work.get("BLOCKS_READ") / 20);
  }

  @Test
  void aHotKeyIsSharedOutAndOutlastsABatch() {
    Dataset<Row> join =
        spark
            .sql(
                "SELECT if(id % 5 = 0, NULL, 4) AS id, repeat('x', 200) FROM range(0, 50000, 1, 2)")
            .join(lookUp("users").select("id", "age"), "id", "left");
    assertThat(TestSpark.tasks(join)).isEqualTo(2);
    assertThat(rows(join.selectExpr("count(*)", "sum(age)", "sum(length(`repeat(x, 200)`))")))
        .containsExactly("50000 80000 10000000");
  }

  @Test
  void explainNamesTheTableAndTheColumnsThatAreRead() {
    assertThat(plan(spark.sql("SELECT age FROM range(5) r JOIN users ON r.id = users.id")))
        .contains(LOOKUP + " inner, table " + lake.path("users") + ", version 1, Key: id")
        .contains("Columns: id, age,")
        .doesNotContain("BatchScan", "Exchange", "!");
  }

  @Test
  void aDataFrameKeepsItsVersionAndUnflushedRows() throws IOException {
    lake.writer("SELECT 1 AS id, 'old' AS v", "key", "id").save(lake.path("pinned"));
    Dataset<Row> before = lookUp("pinned");
    lake.writer("SELECT 1 AS id, 'new' AS v").mode("append").save(lake.path("pinned"));
    try (io.cairn.Table writer = Cairn.open(lake.path("pinned"))) {
      writer.typed().put(Map.of("id", 2, "v", "logged"));
      Dataset<Row> after = lookUp("pinned");
      writer.typed().put(Map.of("id", 0, "v", "late"));
      assertThat(rows(spark.range(3).join(before, "id"))).containsExactly("1 old");
      assertThat(rows(spark.range(3).join(after, "id"))).containsExactly("1 new", "2 logged");
    }
  }

  @Test
  void worksAmongSubqueriesReusedExchangesAndAdaptivePlans() {
    SparkSession adaptive =
        TestSpark.sessionWith(Map.of("spark.sql.autoBroadcastJoinThreshold", "1k"));
    adaptive
        .read()
        .option("join", "lookup")
        .table("cairn.`" + lake.path("users") + "`")
        .createOrReplaceTempView("users");
    Dataset<Row> query =
        adaptive.sql(
            """
            WITH ids AS (SELECT id % 10 AS id, count(*) AS n FROM range(100) GROUP BY 1),
              aged AS (SELECT age, sum(n) AS n FROM ids JOIN users USING (id)
                       WHERE age > (SELECT max(id) FROM range(3)) GROUP BY age)
            SELECT a.age, b.n FROM aged a JOIN aged b ON a.age = b.age ORDER BY 1
            """);
    assertThat(rows(query)).containsExactly("3 10", "4 10");
    assertThat(plan(query)).contains(LOOKUP).doesNotContain("BatchScan");
  }

  @Test
  void aFilterMayGiveAPartOfTheKey() {
    lake.writer(
            "SELECT int(id % 2) AS day, id DIV 2 AS id, id AS v FROM range(6)", "key", "day, id")
        .save(lake.path("days"));
    Dataset<Row> join = spark.range(2).join(lookUp("days").where("day = 1").drop("day"), "id");
    assertThat(rows(join)).containsExactlyInAnyOrder("0 1", "1 3");
    assertThat(plan(join)).contains(LOOKUP);

    Dataset<Row> byPart = spark.range(1).join(lookUp("days"), "id");
    assertThat(rows(byPart)).containsExactlyInAnyOrder("0 0 0", "0 1 1");
    assertThat(plan(byPart)).doesNotContain(LOOKUP);
  }

  @Test
  void keysWithSeveralSpellingsAreLeftToSpark() throws IOException {
    TestTable table = TestTable.raw(folder.resolve("text"));
    table.put("007", "d:v", 1, "a").put("7", "d:v", 1, "b").commit();
    Dataset<Row> mapped =
        spark
            .read()
            .format("cairn")
            .option("join", "lookup")
            .option("mapping", "id BIGINT :key#s, v STRING d:v")
            .load(table.path());
    assertThat(rows(spark.range(9).join(mapped, "id"))).containsExactlyInAnyOrder("7 a", "7 b");
  }

  @Test
  void enrichesAStreamFromAViewInSql() throws Exception {
    lake.sql(
        "CREATE TEMPORARY VIEW named USING cairn OPTIONS (path '%s', join 'lookup')"
            .formatted(lake.path("users")));
    spark.range(3).write().parquet(lake.path("events"));
    StreamingQuery query =
        spark
            .readStream()
            .schema("id bigint")
            .parquet(lake.path("events"))
            .join(spark.table("named").select("id", "age"), "id", "left")
            .writeStream()
            .format("memory")
            .queryName("enriched")
            .trigger(Trigger.AvailableNow())
            .start();
    query.awaitTermination();
    assertThat(lake.sql("TABLE enriched")).containsExactlyInAnyOrder("0 0", "1 null", "2 1");
    spark.sparkContext().listenerBus().waitUntilEmpty();
    assertThat(Seqs.list(spark.sharedState().statusStore().executionsList()))
        .filteredOn(run -> run.physicalPlanDescription().contains(lake.path("events")))
        .anyMatch(run -> run.physicalPlanDescription().contains(LOOKUP));
  }

  @Test
  void aProbeWithNoRowsGivesNoneAndOneThatFailsGivesItsError() {
    assertThat(work("SELECT id FROM range(9) WHERE hash(id) = 0")).containsEntry("found", 0L);
    assertThatThrownBy(
            () -> work("SELECT id FROM range(9) WHERE assert_true(id < 5, 'bad id') IS NULL"))
        .hasMessageContaining("bad id");
  }

  @Test
  void aSmallTableIsStillBroadcast() {
    Dataset<Row> users = TestSpark.reader().option("join", "lookup").load(lake.path("users"));
    assertThat(plan(TestSpark.SPARK.range(1 << 30).join(users.select("id", "age"), "id")))
        .contains("BroadcastHashJoin");
  }

  @Test
  void anUnknownKindOfJoinIsRefused() {
    assertThatThrownBy(() -> TestSpark.reader().option("join", "lokup").load(lake.path("users")))
        .hasMessageContaining("did you mean 'lookup'");
  }
}
