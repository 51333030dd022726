package io.cairn.spark;

import static io.cairn.spark.TestSpark.SPARK;
import static io.cairn.spark.TestSpark.plan;
import static io.cairn.spark.TestSpark.reader;
import static io.cairn.spark.TestSpark.rows;
import static io.cairn.spark.TestSpark.sessionWith;
import static io.cairn.spark.TestSpark.tasks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.cell.BinaryText;
import io.cairn.error.CairnException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Typed tables. */
class ReadTest {
  @TempDir Path folder;

  @Test
  void readsEveryTypeInAnyTimeZone() throws IOException {
    Object[] values = {
      "é",
      true,
      (byte) -1,
      (short) -2,
      -3,
      Long.MIN_VALUE,
      Float.NaN,
      -0.5,
      new BigDecimal("-1.50"),
      new BigDecimal("-12345678901234567890.0123456789"),
      "",
      LocalDate.parse("2024-03-10"),
      Instant.parse("1969-12-31T23:59:59.999999Z"),
      BinaryText.parse("\\x00\\xFF")
    };
    String columns =
        "b boolean, t tinyint, s smallint, i int, l bigint, f float, d double, m decimal(10,2),"
            + " h decimal(38,10), e string, day date, at timestamp, x binary";
    TestTable table = TestTable.typed(folder, "k string, " + columns, "k").row(values).row("z");
    table.commit();

    Dataset<Row> frame =
        sessionWith(Map.of("spark.sql.session.timeZone", "America/Los_Angeles"))
            .read()
            .format("cairn")
            .load(table.path());
    assertThat(frame.schema().toDDL())
        .isEqualToIgnoringCase(("k string not null, " + columns).replace(", ", ","));
    values[values.length - 1] = new byte[] {0, -1};
    Object[] nulls = new Object[values.length];
    nulls[0] = "z";
    assertThat(frame.collectAsList())
        .containsExactly(RowFactory.create(nulls), RowFactory.create(values));
    assertThat(plan(frame)).contains("ColumnarToRow");
  }

  @Test
  void anEmptyStringIsNotNull() throws IOException {
    Dataset<Row> frame =
        TestTable.typed(folder, "k string, g string, h int family e", "k")
            .row("r1", "", null)
            .row("r2", null, 1)
            .row("r3", "x", null)
            .load();
    assertThat(rows(frame.where("g IS NULL").select("k"))).containsExactly("r2");
    assertThat(rows(frame.where("g = ''").select("k"))).containsExactly("r1");
    assertThat(rows(frame.select("h"))).containsExactly("null", "1", "null");
  }

  @Test
  void filtersSeeTheNewestVersion() throws IOException {
    TestTable table = TestTable.typed(folder, "k string, s string", "k");
    Dataset<Row> frame =
        table.rowAt(1, table.schema(), "r1", "old").rowAt(2, table.schema(), "r1", "new").load();
    assertThat(rows(frame.where("s = 'new'"))).containsExactly("r1 new");
    assertThat(rows(frame.where("s = 'old'"))).isEmpty();
  }

  @Test
  void aLaterLoadWinsATieButAFrameKeepsItsVersion() throws IOException {
    TestTable table = TestTable.typed(folder, "k string, c string", "k");
    Dataset<Row> before = table.row("r", "old").load();
    assertThat(rows(table.row("r", "new").load())).containsExactly("r new");
    assertThat(rows(before)).containsExactly("r old");
  }

  @Test
  void aLargeRegionIsCutBetweenRows() throws IOException {
    TestTable table = TestTable.typed(folder, "k int, a string, b string, c string", "k");
    for (int k = 0; k < 40; k++) {
      table.row(k, "a".repeat(700), "b".repeat(700), k + "c".repeat(700));
    }
    Dataset<Row> frame = table.load("splitSize", "300b");
    assertThat(tasks(frame)).isGreaterThan(5);
    assertThat(rows(frame.selectExpr("k", "length(a || b)", "startswith(c, string(k))")))
        .isEqualTo(IntStream.range(0, 40).mapToObj(k -> k + " 1400 true").toList());
  }

  @Test
  void smallRegionsShareTasksAndLoseNoRow() throws IOException {
    String[] splits =
        IntStream.range(1, 16).mapToObj("\\x00\\x%02X"::formatted).toArray(String[]::new);
    TestTable table = TestTable.raw(folder).splitAt(splits).put(splits[6], "d:q", 1, "");
    for (int prefix = 0; prefix < 16; prefix++) {
      table.put("\\x00\\x%02Xrow".formatted(prefix), "d:q", 1, "");
    }
    Dataset<Row> frame = table.load().where("row >= X'0000' AND row < X'0010'");
    assertThat(tasks(frame)).isEqualTo(4);
    assertThat(rows(frame.selectExpr("hex(row)"))).hasSize(17).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void findsAMatchAfterManyBatchesAndKeepsStringsFromEarlierOnes() throws IOException {
    TestTable table = TestTable.typed(folder, "k int, s string", "k");
    for (int k = 0; k <= 100_000; k++) {
      table.row(k, "s" + (100_000 - k));
    }
    Dataset<Row> frame = table.load();
    assertThat(rows(frame.where("s = 's0'"))).containsExactly("100000 s0");
    assertThat(rows(frame.selectExpr("count(*)", "first(s)", "max(s)", "count(DISTINCT s)")).get(0))
        .matches("100001 s\\d+ s99999 100001");
  }

  @Test
  void anEmptyTableHasNoRows() throws IOException {
    TestTable table = TestTable.typed(folder, "k int", "k");
    table.commit();
    assertThat(table.load().count()).isZero();
  }

  @Test
  void smallTablesAreBroadcastAndExchangesReused() throws IOException {
    Dataset<Row> frame = TestTable.typed(folder, "k int, v int", "k").row(1, 2).row(2, 1).load();
    frame.createOrReplaceTempView("pairs");
    Dataset<Row> joined =
        SPARK.sql(
            "SELECT id FROM range(9000000) JOIN pairs a ON id = a.v JOIN pairs b ON id = b.v");
    assertThat(rows(joined)).containsExactly("1", "2");
    assertThat(plan(joined)).contains("ReusedExchange").doesNotContain("SortMergeJoin");
    assertThat(frame.queryExecution().optimizedPlan().stats().sizeInBytes().intValue())
        .isEqualTo(2 * (Long.BYTES + 2 * Integer.BYTES));
  }

  @Test
  void sqlCanNameTheFormat() throws IOException {
    TestTable table = TestTable.typed(folder, "k int", "k").row(7);
    table.commit();
    SPARK.sql("CREATE TEMP VIEW seen USING cairn OPTIONS (path '%s')".formatted(table.path()));
    assertThat(rows(SPARK.table("seen"))).containsExactly("7");
    if (!TestSpark.IS_SPARK_4) {
      // Spark 3.5 keeps no DataSourceV2 table in its own catalog.
      return;
    }
    SPARK.sql("CREATE TABLE kept USING cairn LOCATION '%s'".formatted(table.path()));
    assertThat(rows(SPARK.table("kept"))).containsExactly("7");
    table.row(8).commit();
    SPARK.sql(
        "CREATE TABLE early USING cairn OPTIONS (path '%s', versionAsOf 1) COMMENT 'x'"
            .formatted(table.path()));
    assertThat(rows(SPARK.table("early"))).containsExactly("7");
    SPARK.sql("DROP TABLE early");
    assertThat(rows(SPARK.table("kept"))).containsExactly("7", "8");
  }

  @Test
  void aMissingSourceIsAnErrorAtOnce() {
    assertThatThrownBy(() -> reader().load(folder + "/nothing"))
        .isInstanceOf(CairnException.class)
        .hasMessage(folder + "/nothing does not exist");
    assertThatThrownBy(() -> reader().load()).hasMessageContaining("there is no path");
    assertThatThrownBy(() -> reader().load("a", "b")).hasMessageContaining("one path at a time");
  }
}
