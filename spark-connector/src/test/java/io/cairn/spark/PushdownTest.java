package io.cairn.spark;

import static io.cairn.spark.TestSpark.plan;
import static io.cairn.spark.TestSpark.rows;
import static io.cairn.spark.TestSpark.tasks;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.cell.ByteString;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import io.cairn.table.Slice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PushdownTest {
  @TempDir Path folder;

  @Test
  void aPrefixOfTheKeyReadsOneRangeAndTouchesNoOtherFile() throws IOException {
    TestTable table =
        TestTable.typed(folder, "y string, m string, d string, n int, note string", "y, m, d")
            .splitAt("2020\\x0007", "2021");
    for (int month = 0; month < 24; month++) {
      for (String day : List.of("09", "10", "11")) {
        table.row("202" + month / 12, "%02d".formatted(month % 12 + 1), day, month, "unread");
      }
    }
    for (Slice slice : table.commit().slices()) {
      if (!slice.range().start().toString().startsWith("2020\\x0001")) {
        Files.delete(folder.resolve("data/d").resolve(slice.file().name()));
      }
    }
    Dataset<Row> march =
        table.load().where("y = '2020' AND m = '03' AND '10' <= d").select("d", "n");
    assertThat(rows(march)).containsExactly("10 2", "11 2");
    assertThat(plan(march))
        .contains("Regions: 1 of 3, KeyRanges: [2020\\x0003\\x0010, 2020\\x0003\\x01)")
        .containsPattern("\\[d#\\d+, n#\\d+\\] Regions")
        .doesNotContain(" Filter ");
    assertThatThrownBy(() -> table.load().collectAsList()).hasMessageContaining("data/d/");
  }

  @Test
  void oneCallerInOneMonthIsOneRangeInOneRegion() throws IOException {
    TestTable table =
        TestTable.typed(
            folder,
            "caller string, start timestamp",
            "bucket(5, caller, month(start)), caller, start");
    table.splitAt(table.schema().key().bucketBoundaries(5));
    for (int i = 0; i < 240; i++) {
      table.row("c" + i / 12, Instant.parse("2024-%02d-15T00:00:00Z".formatted(i % 12 + 1)));
    }
    Dataset<Row> calls = table.load().where("caller = 'c7'");
    Dataset<Row> march = calls.where("start >= '2024-03-01' AND start < '2024-04-01'");
    assertThat(rows(march)).containsExactly("c7 2024-03-15T00:00:00Z");
    assertThat(plan(march))
        .containsPattern("Regions: 1 of 5, KeyRanges: \\[\\S+ \\S+\\), Families");
    assertThat(calls.count()).isEqualTo(12);
  }

  @Test
  void keyAndValueFiltersCombineInAnyOrder() throws IOException {
    Dataset<Row> frame =
        TestTable.typed(folder, "k string, a string, b string", "k")
            .row("r1", "x", null)
            .row("r2", "n", null)
            .row("r3", null, "y")
            .row("r4", "x", null)
            .load();
    for (String filter :
        List.of(
            "k >= 'r1' AND k <= 'r3' AND (a = 'x' OR b = 'y')",
            "(b = 'y' OR a = 'x') AND k <= 'r3' AND k >= 'r1'",
            "k <= 'r3' AND (a = 'x' OR b = 'y') AND k >= 'r1'",
            "(k = 'r1' AND a = 'x') OR (k IN ('r2', 'r3') AND b = 'y')")) {
      assertThat(rows(frame.where(filter).select("k"))).containsExactly("r1", "r3");
      assertThat(plan(frame.where(filter))).contains("KeyRanges: [r1, ");
    }
    assertThat(rows(frame.where("k = 'r1' OR k = 'r2' OR k = 'r1' OR k <= 'r2'").select("k")))
        .containsExactly("r1", "r2");
    assertThat(frame.where("a IN ('x', 'q')").count()).isEqualTo(2);
    assertThat(tasks(frame.where("k < 'r2' AND k LIKE 'r3%'"))).isZero();
  }

  @Test
  void longListsAndChainsStayLookups() throws IOException {
    Dataset<Row> frame =
        TestTable.typed(folder, "a int, b int", "hash(a, b), a, b").row(7, 7).row(7, 8).load();
    Dataset<Row> pairs =
        frame.where(
            IntStream.range(0, 200)
                .mapToObj(i -> col("a").equalTo(i).and(col("b").equalTo(i)))
                .reduce(Column::or)
                .orElseThrow());
    assertThat(rows(pairs)).containsExactly("7 7");
    assertThat(plan(pairs)).contains("and 192 more");
    Dataset<Row> listed =
        frame.where("b = 8").where(col("a").isin(IntStream.range(0, 20_000).boxed().toArray()));
    assertThat(rows(listed)).containsExactly("7 8");
    assertThat(plan(listed)).contains("and 19992 more");
  }

  @Test
  void aListOfBinariesMayHoldNull() throws IOException {
    Dataset<Row> stored =
        TestTable.typed(folder, "k binary, n int", "k")
            .row(ByteString.utf8("a"), 1)
            .row(ByteString.utf8("b"), 2)
            .load();
    assertThat(rows(stored.where("k IN (X'62', X'63', NULL)").select("n"))).containsExactly("2");
  }

  @Test
  void aCollationOrACastIsLeftToSpark() throws IOException {
    Dataset<Row> frame =
        TestTable.typed(folder, "k string, n int", "k, n").row("01", 10).row("A", 9).load();
    if (TestSpark.IS_SPARK_4) {
      assertThat(rows(frame.where("k = 'a' COLLATE UTF8_LCASE"))).containsExactly("A 9");
    }
    assertThat(rows(frame.where("try_cast(k AS INT) = 1"))).containsExactly("01 10");
    assertThat(rows(frame.where("k = '01' AND string(n) < '2'"))).containsExactly("01 10");
    assertThat(rows(frame.where("startswith('AB', k)"))).containsExactly("A 9");
    assertThat(rows(frame.where("K NOT IN ('A', NULL)"))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "DOUBLE"})
  void mappedKeysArePrunedAcrossTheSign(String type) throws IOException {
    String mapping = "k " + type + " :key, n INT d:n";
    Schema schema = Mappings.parse(mapping);
    TestTable table = TestTable.raw(folder).splitAt("A", "\\x80");
    for (Integer k : List.of(-5, -1, 0, 3)) {
      table.rowAt(1, schema, type.equals("INT") ? k : (Object) k.doubleValue(), k);
    }
    Dataset<Row> frame = table.load("hbase.columns.mapping", mapping);
    Dataset<Row> nearZero = frame.where("k BETWEEN -2 AND 2").select("n");
    assertThat(rows(nearZero)).containsExactlyInAnyOrder("-1", "0");
    assertThat(plan(nearZero)).contains("Regions: 2 of 3");
    assertThat(rows(frame.where("k < 1").select("n"))).containsExactlyInAnyOrder("-5", "-1", "0");
  }

  @Test
  void aKeyThatDoesNotFitTheMappingNeverPassesAFilter() throws IOException {
    Dataset<Row> frame =
        TestTable.raw(folder).put("abcde", "d:n", 1, "").load("mapping", "k INT :key");
    assertThatThrownBy(() -> frame.where("k > 0").count())
        .hasMessageContaining("row 'abcde' does not fit the key");
  }

  @Test
  void cellsArePrunedByTheirRow() throws IOException {
    TestTable table = TestTable.raw(folder).splitAt("b");
    Dataset<Row> cells = table.put("a1", "d:q", 1, "x").put("b1", "d:q", 1, "y").load();
    for (String filter : List.of("row = 'b1'", "row >= X'62'", "string(row) LIKE 'b%'")) {
      assertThat(rows(cells.where(filter).selectExpr("string(value)"))).containsExactly("y");
      assertThat(plan(cells.where(filter))).contains("Regions: 1 of 2");
    }
  }
}
