package io.cairn.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.spark.options.WriteOptions;
import io.cairn.upkeep.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What works on every Spark: upkeep after writes, and procedures without CALL. */
class UpkeepTest {
  private Lake lake;

  @BeforeEach
  void create(@TempDir Path folder) {
    lake = new Lake(folder);
    lake.sql(
        "CREATE TABLE t TBLPROPERTIES ('key' = 'k', 'compaction-min-files' = '2',"
            + " 'compactionMaxFiles' = '2') AS SELECT * FROM VALUES (1, 'a'), (2, 'b') t(k, v)");
  }

  private List<String> call(String name, Map<String, ?> arguments) {
    SparkSession.setActiveSession(lake.spark);
    return TestSpark.rows(CairnProcedures.call(name, lake.path("t"), arguments));
  }

  @Test
  void aWriteIsFollowedByTheCompactionThatItMakesDue() throws IOException {
    lake.sql("UPDATE t SET v = NULL WHERE k = 1");
    lake.writer("SELECT 3 k, 'c' v", "auto-compact", "false").mode("append").save(lake.path("t"));
    lake.sql(
        "ALTER TABLE t SET TBLPROPERTIES ('auto-compact' = 'false')", "DELETE FROM t WHERE k = 2");

    assertThat(lake.operations("t"))
        .containsExactly("create", "update", "compact", "append", "alter", "delete");
    assertThat(lake.sql("TABLE t")).containsExactly("1 null", "3 c");
    assertThat(lake.files("t")).noneMatch(file -> file.contains("jobs"));
    lake.refuses("ALTER TABLE t SET TBLPROPERTIES ('retention' = '7')", "retention must be a time");
  }

  @Test
  void aStatementThatFailsBeforeItsWriteBeginsPinsNoVersion() throws Exception {
    // Spark runs the subquery first, and tells the write nothing of its failure.
    assertThatThrownBy(
            () ->
                lake.sql(
                    "DELETE FROM t WHERE k = (SELECT max(int(raise_error('no luck'))) FROM range(1))"))
        .hasStackTraceContaining("no luck");
    lake.spark.sparkContext().listenerBus().waitUntilEmpty();
    assertThat(lake.root.resolve("t/_cairn/jobs")).isEmptyDirectory();
  }

  @Test
  void everySettingIsAnOptionAndAProperty() {
    for (Setting setting : Setting.values()) {
      assertThat(WriteOptions.propertyName(setting.toString())).isEqualTo(setting.toString());
    }
  }

  @Test
  void proceduresRunWithoutCall() {
    assertThat(call("tag", Map.of("name", "first"))).containsExactly("1");
    assertThat(call("split", Map.of("splits", "2"))).containsExactly("3 2");
    assertThat(call("compact", Map.of("major", true, "split-policy", "disabled")))
        .singleElement()
        .asString()
        .startsWith("4 2 2 ");
    lake.sql("TRUNCATE TABLE t");
    assertThat(call("vacuum", Map.of("retention", "0")))
        .singleElement()
        .asString()
        .startsWith("5 4 ");

    assertThat(lake.sql("SELECT v FROM t VERSION AS OF 'first'")).containsExactly("a", "b");
    assertThat(
            lake.spark
                .read()
                .format("cairn")
                .option("versionAsOf", "first")
                .load(lake.path("t"))
                .count())
        .isEqualTo(2);
    assertThat(lake.sql("SELECT version FROM t.history WHERE tags = 'first'")).containsExactly("1");
    assertThatThrownBy(() -> call("vacuum", Map.of("dryrun", true)))
        .hasMessageContaining("did you mean 'dry_run'");
  }
}
