package io.cairn.spark;

import static io.cairn.spark.TestSpark.plan;
import static io.cairn.spark.TestSpark.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.spark.read.ScanMetric;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexTest {
  private static final String ROWS =
      "SELECT id, int(id % 2000) AS v, string(id) AS w FROM range(6000)";

  @TempDir java.nio.file.Path folder;
  private Lake lake;

  @BeforeEach
  void openLake() {
    lake = new Lake(folder);
  }

  /** Checks a query's ids, and how many rows the indexes led to. */
  private void expect(String filter, long candidates, String... ids) {
    Dataset<Row> query = lake.spark.sql("SELECT id FROM t WHERE " + filter);
    assertThat(rows(query)).as(filter).containsExactlyInAnyOrder(ids);
    assertThat(Metrics.of(query).get(ScanMetric.INDEX_ROWS)).as(filter).isEqualTo(candidates);
  }

  private List<String> setting() {
    return lake.sql("SHOW TBLPROPERTIES t").stream().filter(it -> it.startsWith("index ")).toList();
  }

  @Test
  void queriesUseIndexesThatEveryStatementKeeps() {
    lake.sql("CREATE TABLE t TBLPROPERTIES ('key' = 'id', 'index' = 'v, w') AS " + ROWS);
    expect("v = 7", 3, "7", "2007", "4007");
    expect("v IN (7, 8) AND id < 3000", 4, "7", "8", "2007", "2008");
    expect("w BETWEEN '5998' AND '5999' OR w LIKE '4321%'", 3, "4321", "5998", "5999");
    expect("v >= 0 AND v + id = 0", 0, "0");

    lake.sql(
        "UPDATE t SET v = 8 WHERE id = 7",
        "DELETE FROM t WHERE v = 7 AND id > 4000",
        "INSERT INTO t VALUES (9000, 7, 'new')");
    expect("v = 7", 4, "2007", "9000");
    assertThat(plan(lake.spark.sql("SELECT * FROM t WHERE v = 7")))
        .contains("Indexes: v (4 of 4 files)");
    assertThat(plan(lake.spark.sql("SELECT * FROM t WHERE v IS NULL"))).doesNotContain("Indexes");
  }

  @Test
  void anIndexFollowsItsColumnAndEndsWithIt() {
    lake.writer(ROWS, "key", "id", "index", "v").save(lake.path("t"));
    lake.sql("ALTER TABLE t RENAME COLUMN v TO `my v`");
    assertThat(setting()).containsExactly("index `my v`");
    expect("`my v` = 7", 3, "7", "2007", "4007");

    lake.writer(ROWS.replace("AS v", "AS `my v`")).mode("overwrite").save(lake.path("t"));
    expect("`my v` = 7", 3, "7", "2007", "4007");

    lake.sql("ALTER TABLE t DROP COLUMN `my v`", "ALTER TABLE t ADD COLUMN `my v` INT");
    assertThat(setting()).isEmpty();
    expect("`my v` = 7", 0);
  }

  private List<String> call(String name, String columns) {
    Dataset<Row> indexes =
        TestSpark.IS_SPARK_4
            ? lake.spark.sql("CALL lake.system.%s('t', '%s')".formatted(name, columns))
            : CairnProcedures.call(name, lake.path("t"), Map.of("columns", columns));
    return rows(indexes.drop("bytes"));
  }

  @Test
  void proceduresBuildAndDropIndexes() {
    lake.writer(ROWS, "key", "id", "splits", "3000").save(lake.path("t"));
    assertThat(call("index", "w, v")).containsExactly("v 2 2 6000", "w 2 2 6000");
    expect("v = 7", 3, "7", "2007", "4007");
    assertThat(call("drop_index", "v")).containsExactly("w 2 2 6000");
    expect("v = 7", 0, "7", "2007", "4007");
  }

  @Test
  void theSettingIsAPropertyThatWritesMayRepeatButNotChange() throws IOException {
    lake.writer(ROWS, "key", "id").save(lake.path("t"));
    lake.sql("ALTER TABLE t SET TBLPROPERTIES ('index' = 'V')");
    lake.writer("SELECT 9000 AS id, 7 AS v", "index", "v").mode("append").save(lake.path("t"));
    expect("v = 7", 0, "7", "2007", "4007", "9000");
    assertThatThrownBy(() -> lake.writer(ROWS, "index", "w").mode("append").save(lake.path("t")))
        .hasMessageContaining("setting index is 'v'");
    lake.refuses("ALTER TABLE t SET TBLPROPERTIES ('index' = 'id')", "a part of the key");

    lake.sql("ALTER TABLE t UNSET TBLPROPERTIES ('index')");
    assertThat(setting()).isEmpty();
    assertThat(lake.log("t").latest().slices())
        .allMatch(slice -> slice.file().sidecars().isEmpty());
    lake.sql("DROP TABLE t");
    assertThat(folder.resolve("t")).doesNotExist();
  }
}
