package io.cairn.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.cairn.cell.SplitPoints;
import io.cairn.hfile.Compression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PathWriteTest {
  private Lake lake;
  private String t;

  @BeforeEach
  void open(@TempDir Path folder) {
    lake = new Lake(folder);
    t = lake.path("t");
  }

  private List<String> table() {
    return lake.sql("SELECT * FROM t");
  }

  @Test
  void everySaveModeWorks() throws IOException {
    lake.writer("SELECT 1 k, 'a' v", "key", "k", "compression", "gz").save(t);
    assertThatThrownBy(() -> lake.writer("SELECT 2 k, 'b' v", "key", "k").save(t))
        .hasMessageContaining("already exists");
    lake.writer("SELECT 2 k, 'b' v").mode("ignore").save(t);
    lake.writer("SELECT 3 k, 'c' v", "key", "k").mode("append").save(t);
    assertThat(table()).containsExactly("1 a", "3 c");

    lake.writer("SELECT 4 k, 'd' v, true w").mode("overwrite").save(t);
    assertThat(table()).containsExactly("4 d true");
    assertThat(lake.operations("t")).containsExactly("create", "append", "overwrite");
    assertThat(lake.log("t").latest().descriptor().family("d").options().compression())
        .isEqualTo(Compression.GZ);
    assertThat(lake.files("t")).allMatch(file -> file.matches("_cairn/versions/.*|data/d/.*"));

    for (String mode : List.of("append", "overwrite", "ignore")) {
      lake.writer("SELECT 1 k WHERE false", "key", "k").mode(mode).save(lake.path(mode));
      assertThat(lake.sql("SELECT * FROM `" + mode + "`")).isEmpty();
    }
  }

  @Test
  void columnsMatchByNameAndOthersAreLeftAlone() throws IOException {
    lake.writer("SELECT 7 p, 9 a, 1L x, 'y' y", "key", "p, a", "family", "y=cold").save(t);
    lake.writer("SELECT 2 X, 9 a, 7 p").mode("append").save(t);
    assertThat(table()).containsExactly("7 9 2 y");
    assertThat(lake.cells("t", false)).hasSize(2).last().asString().contains("d:x");
  }

  @Test
  void aKeyKeepsItsBytesWhenTheTableGainsAColumn() throws IOException {
    String ten =
        IntStream.range(0, 10).mapToObj(i -> i + " c" + i).collect(Collectors.joining(", "));
    lake.writer("SELECT 7 p, 9 a, " + ten, "key", "p, a").save(t);
    List<String> before = lake.cells("t", false);
    lake.sql("ALTER TABLE t ADD COLUMN c10 INT FIRST");
    lake.writer("SELECT * FROM (SELECT 10 c10, %s, a, p FROM t)".formatted(ten))
        .mode("append")
        .save(t);
    assertThat(lake.sql("SELECT p, a, c10 FROM t")).containsExactly("7 9 10");
    assertThat(lake.cells("t", false)).hasSize(11).containsAll(before);
  }

  @Test
  void twoStringsOfAKeyNeverRunTogether() {
    lake.writer("SELECT * FROM VALUES ('ab', 'c'), ('a', 'bc') t(a, b)", "key", "a, b").save(t);
    assertThat(table()).containsExactly("a bc", "ab c");
  }

  @Test
  void timesKeepTheirMicrosecondsAndDaysInAnotherZone() {
    String row =
        "SELECT 1 k, TIMESTAMP '1969-12-31 23:59:59.999999' at, DATE '2024-03-10' day, -1.50 n";
    lake.writer(row, "key", "k").save(t);
    lake.spark.conf().set("spark.sql.session.timeZone", "America/Los_Angeles");
    assertThat(table()).containsExactly("1 1969-12-31T23:59:59.999999Z 2024-03-10 -1.50");
  }

  @Test
  void nestedValuesAreWrittenAndChanged() {
    String row =
        "SELECT 1 k, array(1, NULL) a, map('x', array(2)) m, named_struct('p', 3, 'q', 'r') s";
    lake.writer(row, "key", "k").save(t);
    assertThat(
            lake.sql(
                "UPDATE t SET s.p = 4, a = array_append(a, 5)",
                "SELECT to_json(struct(a, m, s)) FROM t"))
        .containsExactly("{\"a\":[1,null,5],\"m\":{\"x\":[2]},\"s\":{\"p\":4,\"q\":\"r\"}}");
  }

  @Test
  void nullClearsAColumnUnlessItIsKept() {
    lake.writer("SELECT * FROM VALUES ('r1', 'x', ''), ('r2', NULL, NULL) t(k, a, b)", "key", "k")
        .save(t);
    lake.writer("SELECT 'r1' k, NULL a, NULL b", "nulls", "keep").mode("append").save(t);
    assertThat(table()).containsExactly("r1 x ", "r2 null null");
    lake.writer("SELECT 'r1' k, NULL a, 'y' b").mode("append").save(t);
    assertThat(table()).containsExactly("r1 null y", "r2 null null");
  }

  @Test
  void differentRowsWithOneKeyNeedAWinner() {
    String rows = "SELECT 'k' k, id, array(5, 9, NULL, 1)[int(id)] seen FROM range(0, 4, 1, 2)";
    assertThatThrownBy(() -> lake.writer(rows, "key", "k").save(t))
        .hasMessageStartingWith("duplicate key 'k'");
    assertThat(lake.root).isEmptyDirectory();
    Map.of("first", "k 0 5", "last", "k 3 1", "latest:seen", "k 1 9")
        .forEach(
            (rule, winner) -> {
              lake.writer(rows, "key", "k", "duplicates", rule).mode("overwrite").save(t);
              assertThat(table()).containsExactly(winner);
            });
  }

  @Test
  void timestampsComeFromAColumnOrAnOption() throws IOException {
    lake.writer("SELECT 'r' k, 'old' c", "key", "k", "versions", "3", "timestamp", "5").save(t);
    lake.writer("SELECT 'r' k, 'new' c", "timestamp", "5").mode("append").save(t);
    lake.writer(
            "SELECT 'r' k, string(id) c, timestamp_millis(id) at FROM range(3, 8, 4)",
            "timestampColumn",
            "at")
        .mode("append")
        .save(t);
    assertThat(lake.cells("t", true)).containsExactly("r d:c@7 7", "r d:c@5 new", "r d:c@3 3");
  }

  @Test
  void whatIsWrongIsNamedAndCommitsNothing() throws IOException {
    String rows = "SELECT 1 id, 'a' v";
    refused(lake.writer(rows), "needs a key", "'id'");
    refused(lake.writer(rows, "key", "idd"), "did you mean 'id'?");
    refused(lake.writer(rows, "key", "id", "compresion", "gz"), "did you mean 'compression'?");
    refused(lake.writer(rows, "key", "id", "regions", "many"), "'regions'", "'many'");
    refused(lake.writer(rows, "key", "id", "splits", "x"), "split key 'x'");
    refused(lake.writer(rows, "key", "id", "family.e.ttl", "5"), "unknown family 'e'");
    refused(lake.writer(rows, "key", "id", "timestamp-column", "v"), "'v' is string");
    refused(lake.writer(rows, "mapping", "id INT :key"), "needs format=hfiles");
    refused(lake.writer(rows, "key", "id").partitionBy("v"), "instead of partitions");
    refused(lake.writer("SELECT 1 id, NULL v", "key", "id"), "cannot store column 'v'");
    assertThat(lake.root).isEmptyDirectory();

    lake.writer(rows, "key", "id").save(t);
    refused(lake.writer("SELECT 1 id, 'a' w"), "unknown column 'w'");
    refused(lake.writer("SELECT 'a' v"), "lack column 'id'");
    refused(lake.writer("SELECT 'x' id"), "id", "cast");
    refused(lake.writer(rows, "key", "v"), "key is 'id'");
    refused(lake.writer(rows, "ttl", "5"), "other family settings");
    refused(lake.writer("SELECT int(NULL) id, 'a' v"), "key column 'id' has no value");
    assertThat(lake.files("t")).hasSize(2);
  }

  private void refused(DataFrameWriter<Row> writer, String... messageParts) {
    assertThatThrownBy(() -> writer.mode("append").save(t)).hasMessageContainingAll(messageParts);
  }

  @Test
  void aFolderOfOtherFilesIsNeverOverwritten() throws IOException {
    Files.writeString(Files.createDirectories(Path.of(t, "d")).resolve("mine"), "");
    for (String format : List.of("table", "hfiles")) {
      DataFrameWriter<Row> writer = lake.writer("SELECT 'a' k, 1 v", "key", "k", "format", format);
      assertThatThrownBy(() -> writer.mode("overwrite").save(t)).hasMessageContaining(t);
    }
    assertThat(lake.files("")).containsExactly("t/d/mine");
  }

  @Test
  void regionsAreEvenEvenIfKeysComeInTurns() throws IOException {
    lake.writer("SELECT string(1000 + id) k FROM range(1000)", "key", "k", "regions", "10").save(t);
    assertThat(rowsOfFiles("t")).hasSize(10).allMatch(rows -> rows == 100);
    lake.writer("SELECT id % 4 a, id FROM range(0, 80000, 1, 1)", "key", "a, id", "regions", "4")
        .save(lake.path("u"));
    assertThat(rowsOfFiles("u")).hasSize(4).allMatch(rows -> Math.abs(rows - 20_000) < 1000);
  }

  private List<Long> rowsOfFiles(String table) throws IOException {
    return lake.log(table).latest().slices().stream().map(s -> s.file().rowCount()).toList();
  }

  @Test
  void aBigRegionIsWrittenBySeveralTasksInFewFiles() throws IOException {
    String rows = "SELECT id * 7919 % 40000 k, repeat('x', 1000) v FROM range(0, 40000, 1, 20)";
    lake.writer(rows, "key", "k desc").save(t);
    assertThat(lake.log("t").latest().regions()).isEqualTo(SplitPoints.NONE);
    assertThat(rowsOfFiles("t")).hasSize(2).allMatch(count -> Math.abs(count - 20_000) < 2000);
    assertThat(lake.sql("SELECT sum(k), sum(length(v)) FROM t"))
        .containsExactly("799980000 40000000");

    assertThatThrownBy(() -> lake.sql("UPDATE t SET k = k DIV 2, v = concat(v, k)"))
        .hasMessageStartingWith("duplicate key");
    assertThat(lake.files("t")).hasSize(3);
    assertThat(lake.sql("UPDATE t SET k = k + 30000", "SELECT count(v), min(k), max(k) FROM t"))
        .containsExactly("40000 30000 69999");
  }

  @Test
  void sparksOwnCatalogCanHoldATable() {
    assumeTrue(TestSpark.IS_SPARK_4);
    String name = "spark_catalog.default.cairn_calls";
    assertThat(
            lake.sql(
                "CREATE TABLE %s (k INT, a INT, b INT) USING cairn OPTIONS (key 'k') LOCATION '%s'"
                    .formatted(name, t),
                "INSERT INTO " + name + " VALUES (1, 1, 1), (2, 2, 2)",
                "INSERT INTO " + name + " VALUES (1, NULL, 5)",
                "SELECT * FROM " + name))
        .containsExactly("1 null 5", "2 2 2");
    boolean refused =
        catchThrowable(() -> lake.sql("INSERT INTO " + name + " (k, a) VALUES (2, 0)")) != null;
    assertThat(lake.sql("TABLE " + name)).containsExactly("1 null 5", refused ? "2 2 2" : "2 0 2");
    lake.sql("INSERT OVERWRITE " + name + " VALUES (3, 3, 3)", "DROP TABLE " + name);
    assertThat(table()).containsExactly("3 3 3");
  }

  @Test
  void anOverwriteThroughSparksOwnCatalogKeepsUndeclaredColumns() {
    assumeTrue(TestSpark.IS_SPARK_4);
    lake.writer("SELECT 1 k, 1 a, 1 b", "key", "k").save(t);
    String name = "spark_catalog.default.cairn_narrow";
    lake.sql(
        "CREATE TABLE %s (k INT, a INT) USING cairn OPTIONS ('fs.any' 'x') LOCATION '%s'"
            .formatted(name, t),
        "INSERT OVERWRITE " + name + " VALUES (2, 2)",
        "DROP TABLE " + name);
    assertThat(table()).containsExactly("2 2 null");
  }

  @Test
  void aColumnThatIsDeclaredInAnotherCaseIsRefused() {
    lake.writer("SELECT 1 id", "key", "id").save(t);
    assertThatThrownBy(() -> TestSpark.rows(TestSpark.reader().schema("ID INT").load(t)))
        .hasMessageContainingAll("column 'ID'", "'id'");
  }
}
