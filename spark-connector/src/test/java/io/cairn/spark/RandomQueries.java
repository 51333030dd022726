package io.cairn.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;

import io.cairn.cell.ByteString;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Schema;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;

/** Seeded types, keys, awkward values and filters, for tables that begin with columns a, b, v. */
final class RandomQueries {
  static final List<String> TYPES =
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
  static final List<String> KEYS =
      List.of("a, b", "a desc, b desc", "bucket(3, a), a, b", "hash(a, b), a, b desc");

  private final Random random;

  RandomQueries(Random random) {
    this.random = random;
  }

  /** Where in TYPES those stand that lead a key: three, or every one with {@code -Dtypes=all}. */
  static IntStream leadingTypes() {
    return "all".equals(System.getProperty("types"))
        ? IntStream.range(0, TYPES.size())
        : Stream.of("int", "double", "string").mapToInt(TYPES::indexOf);
  }

  static Object forSpark(Object value) {
    return value instanceof ByteString bytes ? bytes.array() : value;
  }

  static List<?> values(ColumnType type) {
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

  Column filter(Schema schema, int depth) {
    if (depth == 0) {
      return test(schema.column(oneOf(List.of(0, 0, 0, 1, 1, 2, 2))));
    }
    Column left = filter(schema, depth - 1);
    Column right = filter(schema, random.nextInt(depth));
    Column both = random.nextBoolean() ? left.and(right) : left.or(right);
    return random.nextInt(4) == 0 ? not(both) : both;
  }

  Column test(io.cairn.schema.Column tested) {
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

  <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
