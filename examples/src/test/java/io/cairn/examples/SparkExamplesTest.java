package io.cairn.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Get;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkExamplesTest {
  private static SparkSession spark;

  @TempDir Path folder;

  @BeforeAll
  static void startSpark(@TempDir Path own) {
    spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "OFF")
            .config("spark.sql.warehouse.dir", own.toString())
            .config("spark.sql.shuffle.partitions", 2)
            // Tables of this size would be broadcast, and not looked up.
            .config("spark.sql.autoBroadcastJoinThreshold", -1)
            .getOrCreate();
  }

  @AfterAll
  static void stopSpark() {
    spark.stop();
  }

  @Test
  void callReportAddsUpDaysMonthsAndYears() {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();

    scala.Console.withOut(
        printed,
        () -> {
          CallReport.main(new String[] {folder.toString(), "20000"});
          return "";
        });

    // Caller 0 makes every tenth call, of 30 and 90 seconds in turn: of 17,520 in 2026, 1,488 in
    // January, and 48 on its first day. Caller 1's take 60 and 120 seconds.
    assertThat(printed.toString(StandardCharsets.UTF_8).replace(" ", "").lines())
        .contains(
            "|13500000000|2026|NULL|NULL|1752|1752.0|",
            "|13500000000|2026|1|NULL|149|148.5|",
            "|13500000000|2026|1|1|5|4.5|",
            "|149|223.0|");
  }

  @Test
  void fillColumnNumbersEachNewDeviceOnceAndWritesNothingElse() throws IOException {
    String visits = folder.resolve("visits").toString();
    String devices = folder.resolve("devices").toString();
    create(
        visits,
        "id",
        4000,
        "string(id) AS id",
        "md5(string(id % 1200)) AS device",
        "'/' AS page",
        "bigint(NULL) AS person");
    create(devices, "device", 1000, "md5(string(id)) AS device", "id + 1 AS person");

    FillColumn.main(new String[] {visits, devices});
    FillColumn.main(new String[] {visits, devices});

    assertThat(
            load(devices)
                .selectExpr("count(*)", "count(DISTINCT person)", "max(person)")
                .first()
                .mkString(" "))
        .isEqualTo("1200 1200 1200");
    assertThat(load(visits).join(load(devices), new String[] {"device", "person"}).count())
        .isEqualTo(4000);
    assertThat(load(visits).where("person = int(id) % 1200 + 1 AND person <= 1000").count())
        .isEqualTo(3400);
    try (Table table = Cairn.openReadOnly(visits)) {
      List<Long> times =
          table.get(new Get("7")).cells().stream().map(cell -> cell.timestamp()).toList();
      assertThat(times).as("of device, page and person").hasSize(3);
      assertThat(times.get(0)).isEqualTo(times.get(1)).isLessThan(times.get(2));
    }
  }

  private static void create(String table, String key, int rows, String... columns) {
    spark.range(rows).selectExpr(columns).write().format("cairn").option("key", key).save(table);
  }

  private static Dataset<Row> load(String table) {
    return spark.read().format("cairn").load(table);
  }
}
