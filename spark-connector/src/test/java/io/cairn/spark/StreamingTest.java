package io.cairn.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamingTest {
  private Lake lake;
  private Path input;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    lake = new Lake(folder);
    input = Files.createDirectory(folder.resolve("input"));
  }

  private Dataset<Row> lines() {
    return lake.spark.readStream().text(input.toString());
  }

  private DataStreamWriter<Row> writer(Dataset<Row> rows) {
    return rows.writeStream()
        .format("cairn")
        .option("checkpointLocation", lake.path("checkpoint"))
        .trigger(Trigger.AvailableNow());
  }

  @Test
  void anEpochThatIsRepeatedIsWrittenOnce() throws Exception {
    DataStreamWriter<Row> writer = writer(lines()).option("key", "value");
    Files.writeString(input.resolve("1"), "a\nb");
    writer.start(lake.path("t")).awaitTermination();
    lake.sql("DELETE FROM t WHERE value = 'a'", "ALTER TABLE t ADD COLUMN n INT");

    // As if the driver had died after the table's commit, and before its own.
    Files.delete(lake.root.resolve("checkpoint/commits/0"));
    Files.deleteIfExists(lake.root.resolve("checkpoint/commits/.0.crc"));
    Files.writeString(input.resolve("2"), "c");
    writer.start(lake.path("t")).awaitTermination();

    assertThat(lake.sql("SELECT value FROM t")).containsExactly("b", "c");
    assertThat(lake.operations("t")).containsExactly("create", "delete", "alter", "append");
    assertThat(lake.log("t").latest().epochs().values()).containsExactly(1L);
    assertThat(lake.root.resolve("t/_cairn/jobs")).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"update, a 2; b 1; old 0", "complete, a 2; b 1"})
  void aggregatesStreamIntoANamedTable(String mode, String expected) throws Exception {
    lake.spark.conf().set("spark.sql.shuffle.partitions", 1);
    lake.sql("CREATE TABLE t TBLPROPERTIES ('key' = 'value') AS SELECT 'old' value, 0L count");
    Files.writeString(input.resolve("1"), "a\nb\na");
    writer(lines().groupBy("value").count()).outputMode(mode).toTable("lake.t").awaitTermination();
    assertThat(lake.sql("TABLE t")).containsExactly(expected.split("; "));
  }

  @Test
  void aStreamDoesNotBringBackItsDroppedTable() throws Exception {
    lake.sql("CREATE TABLE t (value STRING) TBLPROPERTIES ('key' = 'value')");
    Files.writeString(input.resolve("1"), "a");
    StreamingQuery query =
        writer(lines()).trigger(Trigger.ProcessingTime(0)).option("key", "value").toTable("lake.t");
    try {
      query.processAllAvailable();
      lake.sql("DROP TABLE t");
      Files.writeString(input.resolve("2"), "b");
      assertThatThrownBy(() -> query.awaitTermination(30_000))
          .isInstanceOf(StreamingQueryException.class);
    } finally {
      query.stop();
    }
    assertThat(lake.root.resolve("t")).doesNotExist();
  }
}
