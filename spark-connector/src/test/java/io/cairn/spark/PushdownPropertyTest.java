package io.cairn.spark;

import static io.cairn.spark.TestSpark.SPARK;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteString;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random keys and filters give the same rows from Cairn as from a DataFrame in memory. */
class PushdownPropertyTest {
  private static final List<String> TYPES =
      List.of(
          "boolean",
          "tinyint",
          "smallint",
          "int",
          "bigint",
          "float",
          "double",
          "decimal(5,2)",
          "decimal(30,2)",
          "string",
          "binary",
          "date",
          "timestamp");
  private static final List<String> KEYS =
      List.of("a, b", "a desc, b desc", "bucket(3, a), a, b", "hash(a, b), a, b desc");
  private static final String CATALOG =
      """
      {"rowkey": "a:b", "columns": {
        "a": {"col": "a", "type": "%s", "delimiter": "|"}, "b": {"col": "b", "type": "%s"},
        "v": {"cf": "e", "col": "v", "type": "%s"}, "n": {"cf": "d", "col": "n", "type": "int"}}}
      """;

  @TempDir Path folder;
  private Random random;

  /** Each type leads a table's own key once, and a mapped key once. */
  static IntStream seeds() {
    return IntStream.range(0, 2 * TYPES.size());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void pushdownNeverChangesAnAnswer(int seed) throws IOException {
    random = new Random(seed * 7919L);
    String[] types = {TYPES.get(seed / 2), oneOf(TYPES), oneOf(TYPES)};
    boolean mapped = seed % 2 == 1;
    String catalog = CATALOG.formatted(types[0], types[1], types[2]);
    String ddl = "a %s, b %s, v %s, n int".formatted(types[0], types[1], types[2]);
    TestTable table = mapped ? TestTable.raw(folder) : TestTable.typed(folder, ddl, oneOf(KEYS));
    Schema schema = mapped ? Mappings.parseCatalog(catalog) : table.schema();

    List<Row> rows = fill(table.splitAt("\\x01", "a", "\\x80"), schema);
    Dataset<Row> stored = mapped ? table.load("catalog", catalog) : table.load();
    Dataset<Row> inMemory = SPARK.createDataFrame(rows, stored.schema());

    assertThat(stored.collectAsList()).containsExactlyInAnyOrderElementsOf(rows);
    for (int i = 0; i < 8; i++) {
      Column filter = filter(schema, i % 3);
      assertThat(TestSpark.rows(stored.where(filter).select("n")))
          .as("%s where %s", schema, filter)
          .containsExactlyInAnyOrderElementsOf(TestSpark.rows(inMemory.where(filter).select("n")));
    }
    Column onKey = test(schema.column(0));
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
        Object v = random.nextBoolean() ? null : oneOf(values(schema.column(2).type()));
        Object[] values = {a, b, v, rows.size()};
        table.rowAt(1, schema, values);
        rows.add(RowFactory.create(Arrays.stream(values).map(this::forSpark).toArray()));
      }
    }
    return rows;
  }

  private Object forSpark(Object value) {
    return value instanceof ByteString bytes ? bytes.array() : value;
  }

  private static List<?> values(ColumnType type) {
    List<Double> doubles = List.of(-1 / 0.0, -1.5, -0.0, 0.0, 2.0, 1 / 0.0, Double.NaN);
    List<String> strings = List.of("", "\0", "a", "a\0", "ab", "b", "é", "\uFFFD", "😀");
    List<Long> times = List.of(-86_400_001L, -1L, 0L, 1L, 1_710_000_000_000L);
    return switch (type.kind()) {
      case BOOLEAN -> List.of(false, true);
      case TINYINT -> List.of(Byte.MIN_VALUE, (byte) -1, (byte) 0, (byte) 1, Byte.MAX_VALUE);
      case SMALLINT -> List.of(Short.MIN_VALUE, (short) -1, (short) 0, (short) 255);
      case INT -> List.of(Integer.MIN_VALUE, -1, 0, 1, 256, Integer.MAX_VALUE);
      case BIGINT -> List.of(Long.MIN_VALUE, -1L, 0L, 1L, Long.MAX_VALUE);
      case FLOAT -> doubles.stream().map(Double::floatValue).toList();
      case DOUBLE -> doubles;
      case DECIMAL -> Stream.of("-999.99", "-0.01", "0.00", "1.50").map(BigDecimal::new).toList();
      case STRING -> strings;
      case BINARY -> strings.stream().map(ByteString::utf8).toList();
      case DATE -> Stream.of(-700_000, -1, 0, 19_792).map(LocalDate::ofEpochDay).toList();
      case TIMESTAMP -> times.stream().map(Instant::ofEpochMilli).toList();
      case ARRAY, MAP, STRUCT -> throw new IllegalArgumentException();
    };
  }

  private Column filter(Schema schema, int depth) {
    if (depth == 0) {
      return test(schema.column(oneOf(List.of(0, 0, 0, 1, 1, 2, 2))));
    }
    Column left = filter(schema, depth - 1);
    Column right = filter(schema, random.nextInt(depth));
    Column both = random.nextBoolean() ? left.and(right) : left.or(right);
    return random.nextInt(4) == 0 ? not(both) : both;
  }

  private Column test(io.cairn.schema.Column tested) {
    Column column = col(tested.name());
    ColumnType type = tested.type();
    Column value = literal(type);
    return switch (random.nextInt(12)) {
      case 0 -> column.equalTo(value);
      case 1 -> column.notEqual(value);
      case 2 -> column.eqNullSafe(value);
      case 3 -> column.lt(value);
      case 4 -> column.leq(value);
      case 5 -> value.lt(column);
      case 6 -> column.geq(value);
      case 7 -> column.isin(value, literal(type), random.nextBoolean() ? null : literal(type));
      // Spark turns a long list into a set, which compares in its own way.
      case 8 -> column.isin(Stream.generate(() -> literal(type)).limit(12).toArray());
      case 9 -> type.equals(ColumnType.STRING) ? column.startsWith(value) : value.gt(column);
      case 10 ->
          !type.equals(ColumnType.STRING)
              ? not(column.eqNullSafe(value))
              : random.nextBoolean() ? column.endsWith(value) : column.contains(value);
      default -> random.nextBoolean() ? column.isNull() : column.between(value, literal(type));
    };
  }

  private Column literal(ColumnType type) {
    return lit(forSpark(oneOf(values(type))));
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
