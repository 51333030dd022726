package io.cairn.spark;

import static io.cairn.spark.TestSpark.SPARK;
import static io.cairn.spark.TestSpark.rows;
import static io.cairn.spark.TestSpark.sessionWith;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogTest {
  @TempDir Path warehouse;
  private TestTable calls;
  private Instant firstCommit;

  @BeforeEach
  void write() throws IOException {
    calls = TestTable.typed(warehouse.resolve("db/calls"), "k int", "k");
    firstCommit = calls.row(1).commit().commit().time();
    calls.row(2).commit();
  }

  @Test
  void opensAbsoluteAndRelativePaths() throws IOException {
    Path odd = warehouse.resolve("a b:%20*[x].y");
    TestTable.typed(odd, "k int", "k").row(5).commit();
    for (Object path :
        new Object[] {odd, "file:" + odd, Path.of("").toAbsolutePath().relativize(odd)}) {
      assertThat(rows(SPARK.sql("SELECT * FROM cairn.`" + path + "`"))).containsExactly("5");
    }
    assertThatThrownBy(() -> SPARK.sql("SELECT * FROM cairn.`" + warehouse + "/none`"))
        .hasMessage(warehouse + "/none does not exist");
    assertThatThrownBy(() -> SPARK.sql("SELECT * FROM cairn.none"))
        .hasMessage(Path.of("none").toAbsolutePath() + " does not exist");
  }

  @Test
  void travelsInTime() throws IOException {
    String name = "cairn.`" + calls.path() + "`";
    String query = "SELECT * FROM " + name;
    assertThat(rows(SPARK.sql(query))).containsExactly("1", "2");
    assertThat(rows(SPARK.sql(query + " VERSION AS OF 1"))).containsExactly("1");
    assertThat(rows(SPARK.sql(query + " TIMESTAMP AS OF '" + firstCommit + "'")))
        .containsExactly("1");
    assertThat(rows(SPARK.read().option("versionAsOf", 1).table(name))).containsExactly("1");
    assertThat(rows(SPARK.read().option("timestampAsOf", firstCommit.toString()).table(name)))
        .containsExactly("1");
    assertThat(rows(calls.load("versionAsOf", "1"))).containsExactly("1");
    assertThatThrownBy(() -> SPARK.sql(query + " VERSION AS OF 9")).hasMessageContaining("9");
    assertThatThrownBy(() -> SPARK.sql(query + " VERSION AS OF 'x'")).hasMessage("unknown tag 'x'");
  }

  @Test
  void aTimeWithNoOffsetIsInTheSessionsZone() {
    SparkSession session = sessionWith(Map.of("spark.sql.session.timeZone", "+09:00"));
    String local = firstCommit.atOffset(ZoneOffset.ofHours(9)).toLocalDateTime().toString();
    // Spark 3.5 does not tell a source which session loads it.
    SparkSession.setActiveSession(session);
    try {
      assertThat(
              rows(
                  session.read().format("cairn").option("timestampAsOf", local).load(calls.path())))
          .containsExactly("1");
    } finally {
      SparkSession.setActiveSession(SPARK);
    }
  }

  @Test
  void servesTheTablesOfAWarehouse() {
    SparkSession session = withCatalog("warehouse", warehouse.toString());
    assertThat(rows(session.sql("SELECT * FROM lake.db.calls"))).containsExactly("1", "2");
    assertThat(rows(session.sql("SHOW TABLES IN lake.db"))).containsExactly("db calls false");
    assertThat(rows(session.sql("DESCRIBE EXTENDED lake.db.calls")).toString()).contains("key=k");
    assertThat(session.catalog().tableExists("lake.db.cals")).isFalse();
    assertThatThrownBy(() -> session.sql("SELECT * FROM lake.db.cals"))
        .hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");
    assertThatThrownBy(() -> session.sql("SELECT * FROM lake.db.`..`.db.calls"))
        .hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");
  }

  @Test
  void asTheDefaultCatalogItLeavesOtherFormatsToSpark() throws IOException {
    SparkSession session = withCatalog("warehouse", warehouse + "/db");
    session.conf().set("spark.sql.defaultCatalog", "lake");
    Path text = Files.writeString(warehouse.resolve("keys.txt"), "2");
    assertThat(rows(session.sql("SELECT k FROM calls JOIN text.`" + text + "` ON value = k")))
        .containsExactly("2");
  }

  @Test
  void aMappingTypesOnlySourcesWithNoSchema() throws IOException {
    TestTable raw = TestTable.raw(warehouse.resolve("raw")).put("2", "d:s", 1, "two");
    raw.commit();
    String join =
        "SELECT k, s FROM lake.`%s` JOIN lake.`%s` ON id = k".formatted(raw.path(), calls.path());
    assertThat(rows(withCatalog("mapping", "id INT :key#s, s STRING d:s").sql(join)))
        .containsExactly("2 two");
  }

  @Test
  void optionsThatComeTooLateOrAreUnknownAreRefused() {
    String name = "cairn.`" + calls.path() + "`";
    assertThatThrownBy(() -> SPARK.read().option("mapping", "k BINARY :key").table(name).count())
        .hasMessageContaining("takes its mapping from the catalog's options");
    assertThatThrownBy(() -> withCatalog("warehous", "/x").sql("SELECT * FROM lake.a.b"))
        .hasMessageContaining("did you mean 'warehouse'?");
  }

  private static SparkSession withCatalog(String option, String value) {
    return sessionWith(
        Map.of(
            "spark.sql.catalog.lake",
            CairnCatalog.class.getName(),
            "spark.sql.catalog.lake." + option,
            value));
  }
}
