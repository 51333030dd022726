package io.cairn.spark;

import static io.cairn.spark.RandomQueries.KEYS;
import static io.cairn.spark.RandomQueries.TYPES;
import static io.cairn.spark.RandomQueries.values;
import static io.cairn.spark.TestSpark.SPARK;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random keys and filters give the same rows from Cairn as from a DataFrame in memory. */
class PushdownPropertyTest {
  private static final String CATALOG =
      """
      {"rowkey": "a:b", "columns": {
        "a": {"col": "a", "type": "%s", "delimiter": "|"}, "b": {"col": "b", "type": "%s"},
        "v": {"cf": "e", "col": "v", "type": "%s"}, "n": {"cf": "d", "col": "n", "type": "int"}}}
      """;

  @TempDir Path folder;
  private Random random;
  private RandomQueries queries;

  /** Each type leads a table's own key once, and a mapped key once. */
  static IntStream seeds() {
    return RandomQueries.leadingTypes().flatMap(type -> IntStream.of(2 * type, 2 * type + 1));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void pushdownNeverChangesAnAnswer(int seed) throws IOException {
    random = new Random(seed * 7919L);
    queries = new RandomQueries(random);
    String[] types = {TYPES.get(seed / 2), queries.oneOf(TYPES), queries.oneOf(TYPES)};
    boolean mapped = seed % 2 == 1;
    String catalog = CATALOG.formatted(types[0], types[1], types[2]);
    String ddl = "a %s, b %s, v %s, n int".formatted(types[0], types[1], types[2]);
    TestTable table =
        mapped ? TestTable.raw(folder) : TestTable.typed(folder, ddl, queries.oneOf(KEYS));
    Schema schema = mapped ? Mappings.parseCatalog(catalog) : table.schema();

    List<Row> rows = fill(table.splitAt("\\x01", "a", "\\x80"), schema);
    Dataset<Row> stored = mapped ? table.load("catalog", catalog) : table.load();
    Dataset<Row> inMemory = SPARK.createDataFrame(rows, stored.schema());

    assertThat(stored.collectAsList()).containsExactlyInAnyOrderElementsOf(rows);
    for (int i = 0; i < 8; i++) {
      Column filter = queries.filter(schema, i % 3);
      assertThat(TestSpark.rows(stored.where(filter).select("n")))
          .as("%s where %s", schema, filter)
          .containsExactlyInAnyOrderElementsOf(TestSpark.rows(inMemory.where(filter).select("n")));
    }
    Column onKey = queries.test(schema.column(0));
    Column[] order =
        random.nextBoolean()
            ? new Column[] {col("a"), col("b")}
            : new Column[] {col("a").desc(), col("b").desc()};
    for (UnaryOperator<Dataset<Row>> query :
        List.<UnaryOperator<Dataset<Row>>>of(
            frame -> frame.where(onKey).orderBy(order).limit(3).select("a", "b"),
            frame -> frame.where(onKey).selectExpr("count(*)", "min(a)", "max(a)"))) {
      assertThat(withOneZero(query.apply(stored)))
          .as("%s where %s", schema, onKey)
          .isEqualTo(withOneZero(query.apply(inMemory)));
    }
  }

  /** Either of the two equal zeros may win a tie. */
  private static String withOneZero(Dataset<Row> frame) {
    return frame.collectAsList().stream()
        .map(
            row -> Arrays.deepToString(IntStream.range(0, row.size()).mapToObj(row::get).toArray()))
        .toList()
        .toString()
        .replaceAll("-0\\.0\\b", "0.0");
  }

  private List<Row> fill(TestTable table, Schema schema) {
    List<Row> rows = new ArrayList<>();
    for (Object a : values(schema.column(0).type())) {
      for (Object b : values(schema.column(1).type())) {
        Object v = random.nextBoolean() ? null : queries.oneOf(values(schema.column(2).type()));
        Object[] values = {a, b, v, rows.size()};
        table.rowAt(1, schema, values);
        rows.add(RowFactory.create(Arrays.stream(values).map(RandomQueries::forSpark).toArray()));
      }
    }
    return rows;
  }
}
