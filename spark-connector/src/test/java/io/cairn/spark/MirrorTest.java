package io.cairn.spark;

import static io.cairn.spark.TestSpark.plan;
import static io.cairn.spark.TestSpark.rows;
import static io.cairn.spark.read.ScanMetric.BLOCKS_READ;
import static io.cairn.spark.read.ScanMetric.FILES_READ;
import static io.cairn.spark.read.ScanMetric.GROUPS_SKIPPED;
import static io.cairn.spark.read.ScanMetric.MIRROR_CHANGES;
import static io.cairn.spark.read.ScanMetric.MIRROR_ROWS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Put;
import io.cairn.cell.KeyRanges;
import io.cairn.mirror.MirrorRefresh;
import io.cairn.plan.Workers;
import io.cairn.table.MirrorPart;
import io.cairn.table.Slice;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What SQL's statements do to a mirror, and what a query then reads. */
class MirrorTest {
  @TempDir Path folder;
  private Lake lake;

  @BeforeEach
  void openLake() {
    lake = new Lake(folder);
  }

  private void fill() throws IOException {
    lake.sql(
        "CREATE TABLE t (k STRING, v INT, w STRING) TBLPROPERTIES ('key' = 'k', 'splits' = 'c,e',"
            + " 'auto-compact' = 'false')",
        "INSERT INTO t VALUES ('a', 1, 'A'), ('b', 2, 'B'), ('c', 3, 'C'), ('d', 4, 'D'),"
            + " ('e', 5, 'E'), ('g', 7, 'G')");
    lake.mirror("t");
  }

  private Dataset<Row> table(String use) {
    return lake.spark.read().option("useMirror", use).table("t");
  }

  private List<String> parts() throws IOException {
    return lake.log("t").latest().mirror().parts().stream().map(MirrorPart::name).toList();
  }

  @Test
  void aFreshMirrorIsAllThatAScanReads() throws IOException {
    fill();
    Dataset<Row> query = lake.spark.table("t");

    assertThat(rows(query)).containsExactly("a 1 A", "b 2 B", "c 3 C", "d 4 D", "e 5 E", "g 7 G");
    assertThat(plan(query))
        .contains("Mirror: 3 of 3 parts (6 rows), FilesOverMirror: 0, FilesBesideMirror: 0");
    assertThat(Metrics.of(query).get(MIRROR_ROWS)).isEqualTo(6);
    assertThat(Metrics.of(query).get(FILES_READ)).isZero();
    assertThat(lake.operations("t")).endsWith("mirror");
    assertThat(plan(table("never"))).contains("Mirror: 0 of 3 parts");
    assertThatThrownBy(() -> rows(table("nevr"))).hasMessageContaining("never");
  }

  @Test
  void changesAreLaidOverItWithoutTheFilesThatItStandsFor() throws IOException {
    fill();
    List<Slice> base = lake.log("t").latest().slices();
    lake.sql(
        "INSERT INTO t VALUES ('a', NULL, 'new'), ('f', 6, 'F'), ('h', 8, 'H')",
        "DELETE FROM t WHERE k IN ('b', 'c')",
        "UPDATE t SET w = NULL WHERE k = 'e'");
    lake.writer("SELECT * FROM VALUES ('c', 30), ('d', 40) AS s(k, v)")
        .mode("append")
        .save(lake.path("t"));
    for (Slice slice : base) {
      Files.delete(folder.resolve("t/data/d").resolve(slice.file().name()));
    }

    Dataset<Row> query = lake.spark.table("t");
    assertThat(rows(query))
        .containsExactly(
            "a null new", "c 30 null", "d 40 D", "e 5 null", "f 6 F", "g 7 G", "h 8 H");
    assertThat(plan(query))
        .contains("3 of 3 parts (6 rows), FilesOverMirror: 6, FilesBesideMirror: 1");
    assertThat(Metrics.of(query).get(MIRROR_ROWS)).isEqualTo(1);
    assertThat(Metrics.of(query).get(MIRROR_CHANGES)).isEqualTo(6);
    assertThat(lake.sql("SELECT count(*) FROM t")).containsExactly("7");
    assertThat(lake.sql("SELECT k FROM t WHERE v > 20")).containsExactly("c", "d");
    assertThat(lake.sql("SELECT w FROM t VERSION AS OF 3"))
        .containsExactly("A", "B", "C", "D", "E", "G");
  }

  @Test
  void aWriteWithAnOlderTimestampShowsOnlyWhereNothingIsNewer() throws IOException {
    fill();
    lake.sql("DELETE FROM t WHERE k = 'd'");
    lake.writer("SELECT 'bb' AS k, 0 AS v").mode("append").save(lake.path("t"));
    lake.mirror("t");
    lake.writer(
            "SELECT k, -1 AS v, 'old' AS w FROM VALUES ('a'), ('ab'), ('bb'), ('d') AS s(k)",
            "timestamp",
            "5")
        .mode("append")
        .save(lake.path("t"));

    Dataset<Row> query = lake.spark.table("t");
    assertThat(rows(query))
        .containsExactly("a 1 A", "ab -1 old", "b 2 B", "bb 0 old", "c 3 C", "e 5 E", "g 7 G");
    assertThat(plan(query)).contains("Mirror: 3 of 3");
  }

  @Test
  void aRefreshCopiesOnlyWhatIsStale() throws IOException {
    fill();
    List<String> before = parts();
    assertThat(lake.mirror("t").version().number()).isEqualTo(3);

    lake.sql("INSERT INTO t VALUES ('cc', 0, '')");
    MirrorRefresh.Summary refreshed = lake.mirror("t");
    assertThat(refreshed.writtenRows()).isEqualTo(3);
    assertThat(parts())
        .hasSize(3)
        .contains(before.get(0), before.get(2))
        .doesNotContain(before.get(1));

    lake.sql("DELETE FROM t WHERE k < 'c'");
    assertThat(lake.mirror("t").writtenRows()).isZero();
    assertThat(lake.mirror("t").written()).isEmpty();
    assertThat(plan(lake.spark.sql("SELECT count(*) FROM t")))
        .contains("RowsFromMetadata: 5, Mirror: 3 of 3 parts");

    assertThat(MirrorRefresh.drop(lake.log("t")).removed()).isEqualTo(3);
    assertThat(plan(lake.spark.table("t"))).doesNotContain("Mirror");
    assertThat(plan(lake.spark.sql("SELECT * FROM t VERSION AS OF 3"))).contains("Mirror: 3 of 3");
  }

  @Test
  void columnsAreFollowedThroughAlterTable() throws IOException {
    fill();
    lake.sql(
        "ALTER TABLE t RENAME COLUMN v TO u",
        "ALTER TABLE t RENAME COLUMN k TO v",
        "ALTER TABLE t DROP COLUMN w",
        "ALTER TABLE t ADD COLUMN w STRING FIRST");

    Dataset<Row> old = lake.spark.sql("SELECT u, v FROM t WHERE u < 3");
    assertThat(rows(old)).containsExactly("1 a", "2 b");
    assertThat(plan(old)).contains("Mirror: 3 of 3");
    assertThat(plan(lake.spark.table("t"))).contains("Mirror: 0 of 3");
    assertThat(lake.mirror("t").written()).hasSize(3);
    assertThat(lake.sql("SELECT count(w), sum(u) FROM t")).containsExactly("0 22");

    lake.sql("ALTER TABLE t SET TBLPROPERTIES ('ttl' = '1000')");
    assertThat(parts()).isEmpty();
    lake.mirror("t");
    lake.sql("INSERT OVERWRITE t VALUES ('', 'a', 0)");
    assertThat(parts()).isEmpty();
  }

  private void call(String procedure, Map<String, ?> arguments) {
    CairnProcedures.call(procedure, lake.path("t"), arguments);
  }

  @Test
  void aCompactionEndsOnlyThePartsWhoseChangesItMixesIn() throws IOException {
    fill();
    lake.sql("ALTER TABLE t SET TBLPROPERTIES ('mirror' = 'false')", "DELETE FROM t WHERE k = 'c'");
    List<String> before = parts();
    call("compact", Map.of("major", true));
    assertThat(parts()).containsExactly(before.get(0), before.get(2));
    assertThat(plan(lake.spark.table("t"))).contains("2 of 2 parts", "FilesBesideMirror: 1");
    assertThat(lake.sql("SELECT k FROM t")).containsExactly("a", "b", "d", "e", "g");

    lake.sql("ALTER TABLE t UNSET TBLPROPERTIES ('mirror')", "DELETE FROM t WHERE k = 'a'");
    call("compact", Map.of("major", true));
    assertThat(parts()).hasSize(2).contains(before.get(2)).doesNotContain(before.get(0));
    assertThat(plan(lake.spark.table("t"))).contains("2 of 2 parts (3 rows), FilesOverMirror: 0");
  }

  @Test
  void thePropertyRefreshesItAtEveryMajorCompactionWhereverThatRuns() throws IOException {
    lake.sql(
        "CREATE TABLE t (k STRING, v INT) TBLPROPERTIES ('key' = 'k', 'mirror' = 'true')",
        "INSERT INTO t VALUES ('a', 1)");
    call("compact", Map.of("major", true));
    assertThat(plan(lake.spark.table("t"))).contains("1 of 1 parts (1 rows), FilesOverMirror: 0");

    try (Table embedded = Cairn.open(lake.path("t"))) {
      embedded.put(new Put("a").add("d", "v", new byte[] {0, 0, 0, 2}));
      embedded.put(new Put("b").add("d", "v", new byte[] {0, 0, 0, 3}));
      assertThat(plan(lake.spark.table("t"))).contains("(1 rows), FilesOverMirror: 1");
      assertThat(lake.sql("SELECT * FROM t")).containsExactly("a 2", "b 3");
      embedded.flush();
      embedded.majorCompact();
    }
    assertThat(plan(lake.spark.table("t"))).contains("1 of 1 parts (2 rows), FilesOverMirror: 0");
    lake.refuses("ALTER TABLE t SET TBLPROPERTIES ('mirror' = 'yes')", "mirror", "'yes'");
  }

  @Test
  void proceduresMakeAndDropItAndAVacuumDeletesItsFiles() throws IOException {
    fill();
    lake.sql("INSERT INTO t VALUES ('a', 0, '')");
    Dataset<Row> refreshed =
        TestSpark.IS_SPARK_4
            ? lake.spark.sql("CALL system.mirror('t')")
            : CairnProcedures.call("mirror", lake.path("t"), Map.of());
    assertThat(rows(refreshed.drop("bytes_written"))).containsExactly("5 1 2 2 0");

    call("vacuum", Map.of("retention", "0s"));
    assertThat(lake.files("t/_cairn/mirror")).hasSize(6);
    assertThat(lake.sql("SELECT sum(v) FROM t")).containsExactly("21");
    call("drop_mirror", Map.of());
    call("vacuum", Map.of("retention", "0s"));
    assertThat(lake.files("t/_cairn/mirror")).isEmpty();
  }

  @Test
  void aRefreshKeepsThePartsThatAWriteOvertakesButNotThoseThatACompactionDoes() throws IOException {
    fill();
    call("drop_mirror", Map.of());
    Workers slow =
        new Workers() {
          @Override
          public int slots(double bytes) {
            return 1;
          }

          @Override
          public <R extends Serializable> List<R> run(
              List<? extends Job<R>> jobs, org.apache.hadoop.fs.Path scratch, Configuration conf)
              throws IOException {
            List<R> results = THREADS.run(jobs, scratch, conf);
            lake.sql("DELETE FROM t WHERE k IN ('a', 'g')");
            call("compact", Map.of("major", true, "stop", "c"));
            lake.sql("ALTER TABLE t RENAME COLUMN v TO u");
            return results;
          }
        };

    MirrorRefresh.Summary done =
        MirrorRefresh.run(lake.log("t"), KeyRanges.ALL, slow, new Configuration());
    assertThat(done.overtaken()).isEqualTo(1);
    assertThat(lake.files("t/_cairn/mirror")).hasSize(6 + 4);
    assertThat(plan(lake.spark.table("t"))).contains("2 of 2 parts (4 rows), FilesOverMirror: 1");
    assertThat(lake.sql("SELECT k FROM t")).containsExactly("b", "c", "d", "e");
  }

  @Test
  void anyTypeAndAnyNameComesBack() throws IOException {
    lake.spark.conf().set("spark.sql.variable.substitute", false);
    lake.sql(
        """
        CREATE TABLE t (k INT, `a.b c` ARRAY<STRUCT<x: INT, y: STRING>>, `é,=${user.name}` MAP<STRING, DATE>,
          s STRUCT<d: DECIMAL(30, 2), n: STRUCT<b: BINARY, l: ARRAY<TINYINT>>>)
        TBLPROPERTIES ('key' = 'k')""",
        """
        INSERT INTO t VALUES
          (1, array(struct(1, 'y'), NULL), map('m', DATE '1500-01-01', 'n', NULL),
            struct(-1.5, struct(X'FF', array(1Y, NULL)))),
          (2, array(), map(), struct(NULL, NULL)),
          (4, NULL, NULL, NULL)""");
    lake.mirror("t");
    assertThat(json(table("always"))).isEqualTo(json(table("never")));

    lake.writer("SELECT k + 1 AS k, s FROM t").mode("append").save(lake.path("t"));
    assertThat(json(table("always"))).hasSize(5).isEqualTo(json(table("never")));
  }

  private static List<String> json(Dataset<Row> frame) {
    return frame.toJSON().collectAsList();
  }

  @Test
  void aLargeTableIsReadFromWhereThatIsFaster() throws IOException {
    lake.sql(
        "CREATE TABLE t (k BIGINT, v BIGINT, x DOUBLE) TBLPROPERTIES ('key' = 'k', 'regions' = '1')");
    lake.writer(
            "SELECT 2 * id AS k, id AS v, if(id = 140000, double('NaN'), 1) AS x FROM range(400000)")
        .mode("append")
        .save(lake.path("t"));
    assertThat(lake.mirror("t").written()).hasSize(1);
    lake.sql(
        "INSERT INTO t VALUES (10, 399990, 0), (11, 399991, 0), (799998, -1, 0)",
        "DELETE FROM t WHERE k = 799996");
    lake.writer("SELECT 300000L AS k, 399992L AS v").mode("append").save(lake.path("t"));

    // Changed rows pass although their groups' statistics say no, and fail although they say yes.
    Dataset<Row> high = lake.spark.sql("SELECT k, x FROM t WHERE v > 399989 AND k % 10 <> 4");
    assertThat(rows(high))
        .containsExactly(
            "10 0.0",
            "11 0.0",
            "300000 1.0",
            "799980 1.0",
            "799982 1.0",
            "799986 1.0",
            "799988 1.0",
            "799990 1.0",
            "799992 1.0");
    assertThat(Metrics.of(high).get(GROUPS_SKIPPED)).isEqualTo(3);
    assertThat(Metrics.of(high).get(MIRROR_ROWS)).isLessThan(10_000);
    assertThat(lake.sql("SELECT k FROM t WHERE x > 5")).containsExactly("280000");

    Dataset<Row> most = lake.spark.sql("SELECT count(v), min(k) FROM t WHERE k > 280001");
    assertThat(rows(most)).containsExactly("259998 280002");
    assertThat(plan(most)).contains("Mirror: 1 of 1");
    for (String little :
        List.of("WHERE k IN (10, 500000)", "WHERE k BETWEEN 500000 AND 501000", "LIMIT 5")) {
      assertThat(plan(lake.spark.sql("SELECT * FROM t " + little))).contains("Mirror: 0 of 1");
    }

    Dataset<Row> first =
        lake.spark.sql("SELECT k FROM t ORDER BY k LIMIT 150000").selectExpr("max(k)");
    assertThat(rows(first)).containsExactly("299996");
    assertThat(Metrics.of(first).rows()).isEqualTo(150_000);
    assertThat(Metrics.of(first).get(MIRROR_ROWS)).isPositive();
    assertThat(rows(table("always").selectExpr("min(k)", "max(k)", "count(*)")))
        .containsExactly("0 799998 400000");

    lake.spark.sql("SELECT id AS j FROM range(9, 13)").createOrReplaceTempView("few");
    Dataset<Row> joined = lake.spark.sql("SELECT v FROM t JOIN few ON k = j WHERE j % 100 < 50");
    assertThat(rows(joined)).containsExactly("399990", "399991", "6");
    assertThat(Metrics.of(joined).get(MIRROR_ROWS)).isZero();
    assertThat(Metrics.of(joined).get(BLOCKS_READ)).isLessThan(5);
  }

  @Test
  void damageIsAnErrorThatNamesTheFile() throws IOException {
    fill();
    lake.sql("INSERT INTO t VALUES ('a', 0, '')");
    String part = parts().get(0);
    for (String name : List.of(part + ".parquet", part + ".keys")) {
      Path file = folder.resolve("t/_cairn/mirror").resolve(name);
      byte[] whole = Files.readAllBytes(file);
      int value = new String(whole, StandardCharsets.ISO_8859_1).indexOf("\1\0\0\0B");
      for (int at :
          name.endsWith("keys")
              ? List.of(40)
              : List.of(value + 4, whole.length - 60, whole.length - 6)) {
        byte[] damaged = whole.clone();
        damaged[at] ^= 0x10;
        Files.write(file, damaged);
        assertThatThrownBy(() -> rows(lake.spark.table("t")))
            .as("byte %s", at)
            .hasMessageContaining(name);
      }
      Files.write(file, whole);
    }
  }
}
