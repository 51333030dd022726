package io.cairn.spark;

import static io.cairn.spark.TestSpark.reader;
import static io.cairn.spark.TestSpark.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.error.CairnException;
import io.cairn.error.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sources with no schema: as cells, and through mappings. */
class HBaseDataTest {
  private static final String MAPPING = "k STRING :key, s STRING d:s";

  private static TestTable table;

  @BeforeAll
  static void write(@TempDir Path folder) throws IOException {
    table =
        TestTable.raw(folder)
            .put("r1", "d:s", 1, "one")
            .put("r1", "d:s", 2, "two")
            .put("r1", "d:s", 3, "three")
            .put("r2", "e:n", 2, "1234");
    table.commit();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          families=d,e                           | r1 d s 3 three; r2 e n 2 1234
          families=e                             | r2 e n 2 1234
          versions=all families=d                | r1 d s 3 three; r1 d s 2 two; r1 d s 1 one
          maxVersions=2 families=d               | r1 d s 3 three; r1 d s 2 two
          versions=9 minStamp=1 max-stamp=2      | r1 d s 1 one
          hbase.spark.query.timerange.start=3    | r1 d s 3 three
          hbase.spark.query.timestamp=2          | r1 d s 2 two; r2 e n 2 1234
          """)
  void readsCells(String options, String cells) throws IOException {
    Dataset<Row> frame = table.load(options.split("[ =]"));
    assertThat(frame.columns()).containsExactly("row", "family", "qualifier", "timestamp", "value");
    assertThat(
            rows(
                frame.selectExpr(
                    "string(row)", "family", "string(qualifier)", "timestamp", "string(value)")))
        .isEqualTo(List.of(cells.split("; ")));
  }

  @Test
  void readsAFolderOfHFilesAndReportsItsSize(@TempDir Path folder) throws IOException {
    Path source = folder.resolve("table");
    TestTable.raw(source).put("r1", "d:s", 1, "one").put("r2", "e:s", 1, "two").commit();
    Path files = Files.move(source.resolve("data"), folder.resolve("files"));
    Dataset<Row> frame = reader().option("mapping", MAPPING).load(files.toString());
    assertThat(rows(frame)).containsExactly("r1 one", "r2 null");
    assertThat(frame.queryExecution().optimizedPlan().stats().sizeInBytes().longValue())
        .isBetween(100L, 100_000L);
    assertThatThrownBy(() -> reader().option("versionAsOf", 1).load(files.toString()))
        .isInstanceOf(CairnException.class)
        .hasMessageContaining(files.toString());
  }

  @Test
  void anHBaseSparkJobChangesOnlyItsFormatAndPath() {
    Dataset<Row> frame =
        reader()
            .option("hbase.columns.mapping", MAPPING)
            .option("hbase.table", "ns:calls")
            .option("hbase.spark.use.hbasecontext", false)
            .option("hbase.spark.query.maxVersions", 5)
            .option("hbase.spark.query.timerange.start", 0)
            .option("hbase.spark.query.timerange.end", 3)
            .load(table.path());
    assertThat(rows(frame)).containsExactly("r1 two", "r2 null");
  }

  @Test
  void readsThroughACatalogWithACompositeKey() throws IOException {
    String catalog =
        """
        {"table": {"namespace": "default", "name": "t"}, "rowkey": "a:b", "columns": {
          "letter": {"cf": "rowkey", "col": "a", "type": "string", "length": "1"},
          "number": {"cf": "rowkey", "col": "b#s", "type": "int"},
          "n": {"cf": "e", "col": "n#s", "type": "decimal(10,2)"}}}
        """;
    assertThat(rows(table.load("catalog", catalog, "newtable", "5").where("number > 1")))
        .containsExactly("r 2 1234.00");
  }

  @Test
  void aCellOfTheWrongWidthNamesItsRowAndColumn() {
    assertThatThrownBy(() -> rows(table.load("mapping", "k STRING :key, n BIGINT e:n")))
        .hasMessageContainingAll("row 'r2'", "column 'n'", "has 4 bytes");
  }

  @Test
  void aFamilyReadsAsAMap(@TempDir Path folder) throws IOException {
    TestTable wide = TestTable.raw(folder).put("r2", "d:other", 1, "").put("r3", "e:x", 1, "");
    for (int q = 0; q < 100_000; q++) {
      wide.put("r1", "d:q" + q, 1, Integer.toString(q));
    }
    Dataset<Row> frame = wide.load("mapping", "k STRING :key, m MAP<STRING,INT> d:#s");
    assertThat(rows(frame.selectExpr("k", "size(m)", "try_element_at(m, 'q99999')")))
        .containsExactly("r1 100000 99999", "r2 1 null", "r3 0 null");
    assertThat(frame.where("k = 'r2'").first().getJavaMap(1))
        .hasSize(1)
        .containsEntry("other", null);
    assertThat(wide.load().count()).isEqualTo(100_002);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          versionsAsOf=1                 | unknown option 'versionsAsOf'; did you mean 'versionAsOf'?
          hbase.column.mapping=x         | did you mean 'hbase.columns.mapping'?
          versionAsOf=one                | unknown tag 'one'
          timestampAsOf=soon             | option 'timestampAsOf' must be a time, not 'soon'
          version=1;timestampAsOf=2020   | 'version' cannot be given together with 'timestampAsOf'
          version=1;versionAsOf=2        | but has another value
          timestamp=1;minStamp=1         | cannot be given together
          minStamp=5;maxStamp=4          | a time range needs
          versions=0                     | versions must be at least 1
          splitSize=big                  | must be a size such as 64m
          families=f                     | unknown family 'f'
          mergeToLatest=false            | option 'mergeToLatest' cannot be 'false'
          hbase.spark.query.encoder=My   | option 'hbase.spark.query.encoder' cannot be 'My'
          mapping=k INT :key, a INT x:a  | unknown family 'x'
          mapping=k INT :key;versions=2  | a typed row holds one version
          """)
  void refusesWhatItCannotHonour(String options, String message) {
    assertThatThrownBy(() -> table.load(options.split("[;=]")).count())
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  @Test
  void anAvroColumnIsRefusedRatherThanTheOptionWithItsSchema() {
    String catalog =
        """
        {"rowkey": "k", "columns": {"a": {"cf": "d", "col": "a", "avro": "avroSchema"}}}
        """;
    assertThatThrownBy(() -> table.load("avroSchema", "{}", "catalog", catalog))
        .hasMessageContaining("column 'a': avro is not supported");
  }
}
