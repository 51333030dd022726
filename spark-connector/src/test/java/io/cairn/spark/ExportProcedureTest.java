package io.cairn.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportProcedureTest {
  private Lake lake;

  @BeforeEach
  void open(@TempDir Path folder) {

    lake = new Lake(folder.resolve("warehouse"));
    lake.sql(
        "CREATE TABLE db.t TBLPROPERTIES ('key' = 'k', 'splits' = 'm') AS"
            + " SELECT * FROM VALUES ('a', 'x', array(1)), ('z', '7', NULL) AS t(k, v, w)");
  }

  private Row export(String options) {
    String call = "CALL system.export('db.t', '%s', options => map(%s))";
    return lake.spark.sql(call.formatted(lake.path("p"), options)).first();
  }

  private List<String> exported(String condition) {
    return TestSpark.rows(
        lake.spark.read().parquet(lake.path("p")).where(condition).select("k", "v"));
  }

  @Test
  void tasksWriteAFolderThatSparkReadsAndALaterCallUpdates() {
    assumeTrue(TestSpark.IS_SPARK_4);
    assertThat(export("'incremental', 'true'").<Long>getAs("row_count")).isEqualTo(2);
    lake.sql("UPDATE db.t SET v = 'y' WHERE k = 'a'");

    assertThat(export("'incremental', 'true'").<Integer>getAs("kept_files")).isOne();
    assertThat(exported("true")).containsExactlyInAnyOrder("a y", "z 7");
    assertThat(exported("k = 'z'")).containsExactly("z 7");

    export("'overwrite', 'true', 'version', '1', 'columns', 'k,v', 'stop', 'b', 'fileSize', '1m'");
    assertThat(exported("true")).containsExactly("a x");
  }

  @Test
  void theResultTellsWhatAMappingLeftOut() {
    assumeTrue(TestSpark.IS_SPARK_4);
    String mapping = "'mapping', 'k STRING :key, v INT d:v#s'";
    assertThatThrownBy(() -> export(mapping)).hasMessageStartingWith("row 'a', column 'v'");

    Row result = export(mapping + ", 'max-bad-records', '1'");

    assertThat(result.<Long>getAs("bad_records")).isOne();
    assertThat(Path.of(result.<String>getAs("rejects"))).content().contains("column 'v'");
    assertThat(result.getJavaMap(result.fieldIndex("unmapped"))).isEqualTo(Map.of("d:w", 1L));
    assertThat(exported("true")).containsExactlyInAnyOrder("a null", "z 7");
  }

  @Test
  void itRunsWithoutCall() {
    Map<String, Object> arguments = Map.of("path", lake.path("p"), "stop", "b", "version", 1);
    Row result = CairnProcedures.call("export", lake.path("db/t"), arguments).first();
    assertThat(result.<Long>getAs("row_count")).isOne();
    assertThat(exported("true")).containsExactly("a x");
  }

  @Test
  void hfilesAreWrittenThroughAMapping() throws IOException {
    assumeTrue(TestSpark.IS_SPARK_4);
    lake.sql(
        ("CALL lake.system.export(table => '%s', path => '%s', format => 'hfiles',"
                + " options => map('mapping', 'v STRING :key, k STRING f:k', 'regions', '2'))")
            .formatted(lake.path("db/t"), lake.path("h")));

    assertThat(lake.cells("h", false)).containsExactly("7 f:k z", "x f:k a");
    assertThat(lake.files("h")).hasSize(2);
  }

  @Test
  void anUnknownNameOffersTheNearest() {
    assumeTrue(TestSpark.IS_SPARK_4);
    assertThatThrownBy(() -> export("'incremntal', 'true'"))
        .hasMessageContaining("did you mean 'incremental'?");
    assertThatThrownBy(() -> export("'regions', '2'")).hasMessageContaining("does not apply");
    assertThatThrownBy(() -> lake.sql("CALL system.exprot()"))
        .hasStackTraceContaining("did you mean 'system.export'?");
  }
}
