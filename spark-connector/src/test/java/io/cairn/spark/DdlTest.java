package io.cairn.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.cairn.Cairn;
import io.cairn.fs.FileSystems;
import io.cairn.hbase.HFileExport;
import io.cairn.replica.Replicator;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DdlTest {
  private Lake lake;

  @BeforeEach
  void open(@TempDir Path folder) {
    lake = new Lake(folder.resolve("warehouse"));
  }

  @Test
  void aReplicaIsReadButNeverChanged() throws IOException {
    lake.sql("CREATE TABLE t TBLPROPERTIES ('key' = 'k') AS SELECT 'a' AS k, 1 AS n");
    try (Replicator replicator = Replicator.open(lake.log("t"), lake.log("db/r"))) {
      replicator.catchUp();
    }
    List<String> files = lake.files("db/r");

    for (String statement :
        List.of(
            "INSERT INTO db.r VALUES ('x', 1)",
            "INSERT OVERWRITE db.r VALUES ('x', 1)",
            "DELETE FROM db.r WHERE n = 1",
            "ALTER TABLE db.r ADD COLUMN more INT",
            "ALTER TABLE db.r RENAME TO other",
            "DROP TABLE db.r",
            "DROP NAMESPACE db CASCADE")) {
      lake.refuses(statement, "read-only replica");
    }

    assertThat(lake.files("db/r")).isEqualTo(files);
    assertThat(lake.sql("TABLE db.r")).containsExactly("a 1");
  }

  @Test
  void namespacesAreFolders() throws IOException {
    assertThat(lake.sql("SHOW NAMESPACES")).isEmpty();
    lake.sql(
        "CREATE NAMESPACE db COMMENT 'calls'",
        "CREATE NAMESPACE db.old",
        "CREATE TABLE db.old.t (k INT) TBLPROPERTIES ('key' = 'k')",
        "ALTER NAMESPACE db SET PROPERTIES ('team' = 'x')");
    assertThat(lake.sql("SHOW NAMESPACES IN db")).containsExactly("db.old");
    assertThat(lake.sql("SHOW NAMESPACES IN db.old")).isEmpty();
    assertThat(lake.sql("DESCRIBE NAMESPACE EXTENDED db").toString()).contains("calls", "team,x");
    lake.refuses("CREATE NAMESPACE db", "SCHEMA_ALREADY_EXISTS");
    lake.refuses("DROP NAMESPACE db", "SCHEMA_NOT_EMPTY");

    lake.sql("INSERT INTO db.old.t VALUES (1)");
    for (String folder : List.of("db/old", "db/old/t", "db/old/t/data", "db/old/t/data/d")) {
      Path mine = Files.writeString(lake.root.resolve(folder).resolve("notes.txt"), "");
      lake.refuses("DROP NAMESPACE db CASCADE", "nothing was dropped", folder + "/notes.txt");
      assertThat(lake.sql("SHOW TABLES IN db.old")).hasSize(1);
      Files.delete(mine);
    }
    lake.sql("DROP NAMESPACE db CASCADE");
    assertThat(lake.root).isEmptyDirectory();
  }

  @Test
  void aTableHasAKeySplitsAndFamilies() throws IOException {
    lake.sql(
        """
        CREATE TABLE db.t (k STRING NOT NULL, n INT COMMENT 'a count', photo BINARY) USING cairn
        COMMENT 'people' TBLPROPERTIES ('key' = 'k', 'splits' = 'g,p', 'compression' = 'gz',
          'family' = 'photo=Blob', 'family.Blob.ttl' = '60', 'user.team' = 'x')""",
        "INSERT INTO db.t VALUES ('a', 1, X'00'), ('z', 2, NULL)");
    assertThat(lake.sql("SHOW TBLPROPERTIES db.t"))
        .containsExactly(
            "compression gz", "family photo=Blob", "family.Blob.ttl 60", "key k", "user.team x");
    assertThat(lake.sql("DESCRIBE EXTENDED db.t").toString()).contains("n int a count", "people");
    assertThat(lake.sql("SELECT region, start, stop, files FROM db.t.regions"))
        .containsExactly("0 null g 2", "1 g p 0", "2 p null 2");
    assertThat(
            lake.sql("SELECT family, start, row_count, version FROM db.t.files WHERE region = 0"))
        .containsExactly("Blob a 1 2", "d a 1 2");
    assertThat(
            lake.sql(
                "SELECT version, operation, added_rows FROM lake.`%s`.history"
                    .formatted(lake.path("db/t"))))
        .containsExactly("1 create 0", "2 append 2");

    String ddl = lake.sql("SHOW CREATE TABLE db.t").get(0);
    lake.sql(ddl.replace("db.t", "db.u"));
    assertThat(lake.log("db/u").latest().descriptor())
        .isEqualTo(lake.log("db/t").latest().descriptor());
  }

  @Test
  void aNumberOfRegionsWaitsForTheFirstRows() throws IOException {
    lake.sql(
        "CREATE TABLE t (k BIGINT) OPTIONS (key 'k', regions '4')",
        "INSERT INTO t SELECT id FROM range(100)",
        "INSERT INTO t VALUES (500)");
    assertThat(lake.log("t").latest().regions().rangeCount()).isEqualTo(4);
  }

  @Test
  void whatCannotBeHonouredIsRefused() {
    String keyed = " TBLPROPERTIES ('key' = 'k')";
    lake.refuses("CREATE TABLE t (id INT)", "needs a key", "'id'");
    lake.refuses("CREATE TABLE t (k INT) TBLPROPERTIES ('kye' = 'k')", "did you mean 'key'?");
    lake.refuses("CREATE TABLE t (k INT, v INT NOT NULL)" + keyed, "'v'", "NOT NULL");
    lake.refuses("CREATE TABLE t (k INT, v INTERVAL DAY)" + keyed, "column 'v'");
    lake.refuses("CREATE TABLE t (k INT) USING parquet" + keyed, "USING cairn");
    lake.refuses("CREATE TABLE t (k INT) PARTITIONED BY (k)" + keyed, "instead of partitions");
    lake.refuses("CREATE TABLE t (k INT) LOCATION '/x'" + keyed, "LOCATION");
    for (String name : List.of("lake.`..`.t", "db.`../../t`", "db._cairn", "lake.`a/b`.t")) {
      lake.refuses("CREATE TABLE " + name + " (k INT)" + keyed, "cannot use the name");
    }
    lake.refuses("CREATE NAMESPACE lake.`..`", "cannot use the name");
    assertThat(lake.root.getParent()).isEmptyDirectory();

    lake.sql("CREATE TABLE t (k INT)" + keyed);
    lake.refuses("CREATE TABLE t.data (k INT)" + keyed, "cannot use the name");
    lake.refuses("CREATE TABLE t (k INT)" + keyed, "TABLE_OR_VIEW_ALREADY_EXISTS");
    lake.refuses("INSERT INTO t VALUES (NULL)", "k");
  }

  @Test
  void createAndReplaceAsSelectAreOneCommit() throws Exception {
    String failing = " AS SELECT id k, string(raise_error('boom')) v FROM range(0, 1, 1, 1)";
    lake.refuses("CREATE TABLE t TBLPROPERTIES ('key' = 'k')" + failing, "boom");
    assertThat(lake.root.resolve("t")).doesNotExist();

    lake.sql("CREATE TABLE t TBLPROPERTIES ('key' = 'k') AS SELECT 1 k, 'a' v");
    lake.refuses("REPLACE TABLE t" + failing, "boom");
    assertThat(lake.sql("CREATE OR REPLACE TABLE t AS SELECT k, k + 1 w FROM t", "FROM t SELECT w"))
        .containsExactly("2");
    assertThat(lake.sql("SELECT * FROM t VERSION AS OF 1")).containsExactly("1 a");
    assertThat(lake.sql("REPLACE TABLE t (s STRING) TBLPROPERTIES ('key' = 's')", "TABLE t"))
        .isEmpty();
    assertThat(lake.operations("t")).containsExactly("create", "overwrite", "overwrite");
  }

  @Test
  void dataFramesWriteToNames() throws Exception {
    lake.writer("SELECT 1 k, 'a' v", "key", "k").saveAsTable("lake.t");
    lake.writer("SELECT 'b' v, 2 k", "key", "k").mode("append").saveAsTable("lake.t");
    lake.spark
        .sql("SELECT string(id) v, 1 k FROM range(5)")
        .writeTo("lake.t")
        .option("duplicates", "last")
        .append();
    assertThat(lake.sql("TABLE t")).containsExactly("1 4", "2 b");

    lake.spark.sql("SELECT 3 k").writeTo("lake.u").tableProperty("key", "k").create();
    lake.writer("SELECT 4 k").mode("overwrite").saveAsTable("lake.u");
    assertThat(lake.sql("TABLE u")).containsExactly("4");
  }

  @Test
  void anInsertOfSomeColumnsNeverWipesTheOthers() throws Exception {
    lake.sql(
        "CREATE TABLE t (k INT, a STRING, b STRING) TBLPROPERTIES ('key' = 'k')",
        "INSERT INTO t VALUES (1, 'a', 'b')");
    Dataset<Row> partial = lake.spark.sql("SELECT 1 k, 'x' a");
    for (ThrowingCallable write :
        List.<ThrowingCallable>of(
            () -> lake.sql("INSERT INTO t (a, k) VALUES ('x', 1)"),
            () -> lake.sql("INSERT INTO t BY NAME SELECT 1 k, 'x' a"),
            () -> lake.sql("INSERT INTO t VALUES (1, 'x')"),
            () -> partial.writeTo("lake.t").append())) {
      lake.sql("INSERT INTO t VALUES (1, 'a', 'b')");
      Throwable refusal = catchThrowable(write);
      // Spark refuses such a write before 4.1, and pads it from then on.
      assertThat(refusal == null || refusal instanceof AnalysisException)
          .as("%s", refusal)
          .isTrue();
      assertThat(lake.sql("TABLE t")).containsExactly(refusal == null ? "1 x b" : "1 a b");
    }

    for (String cleared :
        List.of(
            "VALUES (1, 'a', NULL)",
            "(k, b, a) SELECT 1, NULL, 'a'",
            "SELECT 1 k, 'a' a, CAST(NULL AS STRING) b")) {
      assertThat(
              lake.sql("INSERT INTO t VALUES (1, 'a', 'b')", "INSERT INTO t " + cleared, "TABLE t"))
          .containsExactly("1 a null");
    }
  }

  @Test
  void overwriteAndTruncateKeepTheDefinition() throws IOException {
    lake.sql(
        "CREATE TABLE t (k INT, v INT) TBLPROPERTIES ('key' = 'k', 'splits' = '5', 'nulls' = 'keep')",
        "INSERT INTO t VALUES (1, 1), (9, 9)");
    assertThat(lake.sql("INSERT OVERWRITE t SELECT k + 1, v FROM t WHERE k = 1", "TABLE t"))
        .containsExactly("2 1");
    assertThat(lake.sql("TRUNCATE TABLE t", "TABLE t")).isEmpty();
    assertThat(lake.operations("t")).containsExactly("create", "append", "overwrite", "truncate");
    TableVersion first = lake.log("t").version(1);
    assertThat(lake.log("t").latest().descriptor()).isEqualTo(first.descriptor());
    assertThat(lake.log("t").latest().regions()).isEqualTo(first.regions());
  }

  @Test
  void aDroppedColumnsDataNeverComesBack() throws IOException {
    lake.sql(
        "CREATE TABLE t (k INT, a STRING, b STRING) TBLPROPERTIES ('key' = 'k desc')",
        "INSERT INTO t VALUES (1, 'a', 'b'), (2, 'a', NULL)",
        "ALTER TABLE t DROP COLUMN a",
        "ALTER TABLE t RENAME COLUMN b TO c",
        "ALTER TABLE t RENAME COLUMN k TO id",
        "ALTER TABLE t SET TBLPROPERTIES ('family' = 'e=cold', 'family.cold.ttl' = '99')",
        "ALTER TABLE t ADD COLUMNS (a STRING, b INT AFTER id, e INT FIRST)");
    assertThat(lake.spark.table("t").columns()).containsExactly("e", "id", "b", "c", "a");
    assertThat(lake.sql("TABLE t")).containsExactly("null 2 null null null", "null 1 null b null");
    lake.sql(
        "UPDATE t SET a = 'new', e = 5 WHERE id = 1",
        "ALTER TABLE t DROP COLUMN a",
        "ALTER TABLE t ADD COLUMN a STRING");
    assertThat(lake.sql("SELECT * FROM t WHERE id = 1")).containsExactly("5 1 null b null");
    assertThat(lake.sql("SELECT * FROM t VERSION AS OF 2 WHERE k = 1")).containsExactly("1 a b");

    lake.sql("DELETE FROM t WHERE id = 2");
    Configuration conf = new Configuration();
    HFileExport.of(Cairn.source(lake.path("t"), conf))
        .withCairnKeys(true)
        .writeTo(FileSystems.qualify(lake.path("out"), conf), conf);
    assertThat(lake.cells("out", false))
        .extracting(cell -> cell.split(" ")[1])
        .containsExactly("cold:e", "d:b");
  }

  @Test
  void propertiesChangeButTheKeyDoesNot() {
    lake.sql(
        "CREATE TABLE t (k INT, v INT) TBLPROPERTIES ('key' = 'k', 'ttl' = '9')",
        "ALTER TABLE t SET TBLPROPERTIES ('blockSize' = '4096', 'duplicates' = 'latest:v')",
        "ALTER TABLE t UNSET TBLPROPERTIES ('ttl')",
        "ALTER TABLE t RENAME COLUMN v TO w");
    assertThat(lake.sql("SHOW TBLPROPERTIES t"))
        .containsExactly("block-size 4096", "duplicates latest:w", "key k");
    assertThat(lake.sql("INSERT INTO t VALUES (1, 7), (1, 3)", "TABLE t")).containsExactly("1 7");

    lake.refuses("ALTER TABLE t SET TBLPROPERTIES ('key' = 'x')", "key cannot be changed");
    lake.refuses("ALTER TABLE t SET TBLPROPERTIES ('family' = 'w=e')", "cannot be moved");
    lake.refuses("ALTER TABLE t DROP COLUMN k", "the key names it");
    lake.refuses("ALTER TABLE t DROP COLUMN w", "a table property names it");
    lake.refuses("ALTER TABLE t ALTER COLUMN w TYPE BIGINT", "'w' can change only");
  }

  @Test
  void renameMovesAndDropDeletesOnlyWhatIsCairns() throws IOException {
    lake.sql(
        "CREATE TABLE a.t TBLPROPERTIES ('key' = 'k') AS SELECT 'r' k, 1 v",
        "CREATE TABLE a.taken (k INT) TBLPROPERTIES ('key' = 'k')");
    lake.refuses("ALTER TABLE a.t RENAME TO taken", "ALREADY_EXISTS");
    lake.refuses("ALTER TABLE a.t RENAME TO `..`.t", "cannot use the name");
    assertThat(lake.sql("ALTER TABLE a.t RENAME TO lake.b.u", "TABLE b.u")).containsExactly("r 1");

    Files.writeString(lake.root.resolve("b/u/data/d/notes.txt"), "");
    lake.sql("DROP TABLE b.u", "DROP TABLE IF EXISTS b.u", "DROP TABLE a.taken PURGE");
    assertThat(lake.files("")).containsExactly("b/u/data/d/notes.txt");

    lake.writer("SELECT 'r' k, 1 v", "key", "k", "format", "hfiles").save(lake.path("out"));
    lake.refuses("DROP TABLE out", "not a Cairn table");
    lake.refuses("DROP TABLE b", "TABLE_OR_VIEW_NOT_FOUND");
  }

  @Test
  void aNewNameMayBeginWithTheCatalogsAtAnyDepth() {
    lake.sql(
        "CREATE TABLE a.b.t TBLPROPERTIES ('key' = 'k') AS SELECT 1 k",
        "ALTER TABLE lake.a.b.t RENAME TO lake.db.t",
        "ALTER TABLE lake.db.t RENAME TO lake.u");
    assertThat(lake.sql("TABLE lake.u")).containsExactly("1");

    lake.sql("ALTER TABLE lake.u RENAME TO lake.lake.u", "ALTER TABLE lake.lake.u RENAME TO v");
    assertThat(lake.sql("TABLE lake.lake.v")).containsExactly("1");
  }

  @Test
  void saveAsTableCreatesATableAtAPath() {
    String name = "cairn.`" + lake.path("t") + "`";
    lake.writer("SELECT 1 k", "key", "k").saveAsTable(name);
    lake.writer("SELECT 2 k").mode("append").saveAsTable(name);
    assertThat(lake.sql("TABLE t")).containsExactly("1", "2");
  }
}
