package io.cairn.spark.engine;

import static io.cairn.spark.TestSpark.rows;
import static io.cairn.spark.TestSpark.sessionWith;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.spark.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HadoopSettingsTest {
  @Test
  void onlyChangedSettingsTravelButAllArrive() {
    Configuration driver = new Configuration();
    driver.set("io.file.buffer.size", "12345");
    HadoopSettings settings = HadoopSettings.of(driver);
    assertThat(settings.changed()).containsKey("io.file.buffer.size").hasSizeLessThan(20);
    assertThat(settings.toConfiguration()).containsExactlyInAnyOrderElementsOf(driver);
  }

  @Test
  void tasksSeeTheSettingsOfTheSessionAndOfTheRead(@TempDir Path folder) throws IOException {
    TestTable.typed(folder.resolve("t"), "k int", "k").row(1).commit();
    // With no cache, each task must find the mount in the settings that it was sent.
    var frame =
        sessionWith(Map.of("fs.viewfs.impl.disable.cache", "true"))
            .read()
            .format("cairn")
            .option("fs.viewfs.mounttable.lake.link./data", folder.toUri().toString())
            .load("viewfs://lake/data/t");
    assertThat(rows(frame)).containsExactly("1");
  }

  @Test
  void aViewWithDeclaredColumnsIsReadAndWrittenWithItsSettings(@TempDir Path folder)
      throws IOException {
    TestTable.typed(folder.resolve("t"), "k int", "k").row(1).commit();
    SparkSession spark = sessionWith(Map.of("fs.viewfs.impl.disable.cache", "true"));
    spark.sql(
        """
        CREATE TEMP VIEW mounted (k INT) USING cairn OPTIONS (path 'viewfs://lake/data/t',
          'fs.viewfs.mounttable.lake.link./data' '%s', 'fs.viewfs.cairn.single-writer' 'true')"""
            .formatted(folder.toUri()));
    spark.sql("INSERT INTO mounted VALUES (2)");
    assertThat(rows(spark.table("mounted"))).containsExactly("1", "2");
  }
}
