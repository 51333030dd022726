package io.cairn.spark;

import static io.cairn.spark.RandomQueries.KEYS;
import static io.cairn.spark.RandomQueries.TYPES;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.schema.Schema;
import io.cairn.spark.engine.SparkTypes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * After random inserts, updates, deletes, merges and embedded writes, a table gives the same rows
 * as a DataFrame in memory, whenever it is flushed, compacted or mirrored. Column n numbers the
 * rows.
 */
class ChangesPropertyTest {
  @TempDir Path folder;
  private final Map<String, Row> model = new LinkedHashMap<>();
  private Random random;
  private RandomQueries queries;
  private Lake lake;
  private Schema schema;
  private StructType rowType;
  private Table embedded;
  private int numbered;

  static IntStream seeds() {
    return RandomQueries.leadingTypes();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aTableFollowsItsModel(int seed) throws Exception {
    random = new Random(seed * 104_729L);
    queries = new RandomQueries(random);
    lake = new Lake(folder);
    lake.sql(
        ("CREATE TABLE t (a %s, b %s, v %s, n INT) TBLPROPERTIES ('key' = '%s', 'regions' = '3',"
                + " 'family' = '%s=e', 'versions' = '%s', 'block-size' = '1024',"
                + " 'mirror' = '%s')")
            .formatted(
                TYPES.get(seed),
                queries.oneOf(TYPES),
                queries.oneOf(TYPES),
                queries.oneOf(KEYS),
                queries.oneOf(List.of("a", "v", "n")),
                1 + random.nextInt(2),
                queries.oneOf(List.of("auto", "true", "false"))));
    schema = lake.log("t").latest().descriptor().schema();
    rowType = SparkTypes.of(schema.columns());

    insert();
    embedded = Cairn.open(lake.path("t"));
    for (int step = 0; step < 10; step++) {
      switch (random.nextInt(8)) {
        case 0 -> insert();
        case 1 -> insertWithoutV();
        case 2 -> delete();
        case 3 -> update(2);
        case 4 -> update(1);
        case 5 -> merge();
        default -> writeEmbedded();
      }
      switch (random.nextInt(10)) {
        case 0, 1, 2 -> lake.mirror("t");
        case 3 -> embedded.flush();
        case 4 -> embedded.compact();
        case 5 -> embedded.majorCompact();
        default -> {}
      }
      assertThat(show(lake.spark.table("t").collectAsList()))
          .as("%s after step %s", schema, step)
          .isEqualTo(show(model.values()));
      assertThat(lake.count("t").all()).as("rows after step %s", step).isEqualTo(model.size());
    }
    for (int i = 0; i < 6; i++) {
      Column filter = queries.filter(schema, i % 3);
      assertThat(show(mirrored().where(filter).collectAsList()))
          .as("%s where %s", schema, filter)
          .isEqualTo(show(frame(model.values()).where(filter).collectAsList()));
    }
  }

  @AfterEach
  void closeWriter() throws IOException {
    if (embedded != null) {
      embedded.close();
    }
  }

  /** Left to itself, Spark would read a few keys of so small a table from its HFiles. */
  private Dataset<Row> mirrored() {
    return lake.spark.read().option("useMirror", "always").table("t");
  }

  private void insert() throws NoSuchTableException {
    Collection<Row> rows = newRows(20, ChangesPropertyTest::key);
    frame(rows).writeTo("lake.t").append();
    rows.forEach(this::put);
  }

  private void insertWithoutV() {
    Collection<Row> rows = newRows(8, ChangesPropertyTest::key);
    frame(rows).select("n", "b", "a").write().format("cairn").mode("append").save(lake.path("t"));
    for (Row row : rows) {
      Row old = model.get(key(row));
      put(RowFactory.create(row.get(0), row.get(1), old == null ? null : old.get(2), row.get(3)));
    }
  }

  private void writeEmbedded() throws IOException {
    embedded.refresh();
    for (Row row : newRows(6, ChangesPropertyTest::key)) {
      if (random.nextInt(3) == 0) {
        embedded.typed().delete(row.get(0), row.get(1));
        model.remove(key(row));
      } else {
        Map<String, Object> values = new HashMap<>();
        IntStream.range(0, row.size())
            .forEach(i -> values.put(schema.column(i).name(), row.get(i)));
        embedded.typed().put(values);
        put(row);
      }
    }
  }

  private void delete() {
    String condition = condition();
    lake.sql("DELETE FROM t WHERE " + condition);
    frame(model.values()).where(condition).collectAsList().forEach(row -> model.remove(key(row)));
  }

  /** Sets v, or the key's column b. */
  private void update(int column) {
    String condition = condition();
    String[] values = {"a", "b", "v", "n"};
    values[column] = literal(column);
    String statement =
        "UPDATE t SET %s = %s WHERE %s"
            .formatted(schema.column(column).name(), values[column], condition);
    Dataset<Row> chosen = frame(model.values()).where(condition);
    List<Row> changed = chosen.selectExpr(values).collectAsList();
    if (changed.stream().map(ChangesPropertyTest::key).distinct().count() < changed.size()) {
      lake.refuses(statement, "duplicate key");
      return;
    }
    lake.sql(statement);
    chosen.collectAsList().forEach(row -> model.remove(key(row)));
    changed.forEach(this::put);
  }

  private void merge() {
    Collection<Row> source = newRows(8, ChangesPropertyTest::joinKey);
    frame(source).createOrReplaceTempView("s");
    lake.sql(
        """
        MERGE INTO t USING s ON t.a = s.a AND t.b = s.b
        WHEN MATCHED AND s.n % 3 = 0 THEN DELETE
        WHEN MATCHED THEN UPDATE SET v = s.v
        WHEN NOT MATCHED THEN INSERT *""");
    for (Row row : source) {
      List<Row> matched =
          model.values().stream().filter(old -> joinKey(old).equals(joinKey(row))).toList();
      if (matched.isEmpty()) {
        put(row);
      }
      for (Row old : matched) {
        model.remove(key(old));
        if (row.getInt(3) % 3 != 0) {
          put(RowFactory.create(old.get(0), old.get(1), row.get(2), old.get(3)));
        }
      }
    }
  }

  private Collection<Row> newRows(int most, Function<Row, String> identity) {
    Map<String, Row> rows = new LinkedHashMap<>();
    for (int i = 0; i < most; i++) {
      Row row = RowFactory.create(value(0), value(1), value(2), numbered++);
      rows.put(identity.apply(row), row);
    }
    return rows.values();
  }

  private Object value(int column) {
    return column == 2 && random.nextInt(3) == 0
        ? null
        : RandomQueries.forSpark(queries.oneOf(RandomQueries.values(schema.column(column).type())));
  }

  private String literal(int column) {
    DataType type = rowType.apply(column).dataType();
    return "CAST(%s AS %s)".formatted(Literal.create(value(column), type).sql(), type.sql());
  }

  private String condition() {
    return random.nextBoolean()
        ? comparison()
        : comparison() + queries.oneOf(List.of(" AND ", " OR ", " AND NOT ")) + comparison();
  }

  private String comparison() {
    int column = random.nextInt(3);
    String operator = queries.oneOf(List.of("=", "<=>", "<", ">="));
    return "(%s %s %s)".formatted(schema.column(column).name(), operator, literal(column));
  }

  private void put(Row row) {
    model.put(key(row), row);
  }

  private Dataset<Row> frame(Collection<Row> rows) {
    return lake.spark.createDataFrame(List.copyOf(rows), rowType);
  }

  private static String key(Row row) {
    return show(row, 2);
  }

  /** The two zeros are two keys, but equal in a join. */
  private static String joinKey(Row row) {
    return key(row).replaceAll("-0\\.0\\b", "0.0");
  }

  private static List<String> show(Collection<Row> rows) {
    return rows.stream().map(row -> show(row, row.size())).sorted().toList();
  }

  private static String show(Row row, int columns) {
    return Arrays.deepToString(IntStream.range(0, columns).mapToObj(row::get).toArray());
  }
}
