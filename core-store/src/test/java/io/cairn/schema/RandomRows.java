package io.cairn.schema;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Random keys and values. Values come from small sets of awkward ones, so that they often meet. */
public final class RandomRows {
  public static final List<ColumnType> TYPES =
      List.of(
          ColumnType.BOOLEAN,
          ColumnType.TINYINT,
          ColumnType.SMALLINT,
          ColumnType.INT,
          ColumnType.BIGINT,
          ColumnType.FLOAT,
          ColumnType.DOUBLE,
          ColumnType.decimal(5, 2),
          ColumnType.decimal(18, 0),
          ColumnType.decimal(38, 10),
          ColumnType.STRING,
          ColumnType.STRING,
          ColumnType.BINARY,
          ColumnType.DATE,
          ColumnType.TIMESTAMP);

  private static final List<Double> DOUBLES =
      List.of(
          Double.NEGATIVE_INFINITY,
          -Double.MAX_VALUE,
          -1.5,
          -Double.MIN_VALUE,
          -0.0,
          0.0,
          (double) Float.MIN_VALUE,
          2.25,
          (double) Float.MAX_VALUE,
          Double.POSITIVE_INFINITY,
          Double.NaN,
          Double.longBitsToDouble(0xFFF8_0000_0000_0000L));

  private final Random random;

  public RandomRows(long seed) {
    random = new Random(seed);
  }

  public int below(int bound) {
    return random.nextInt(bound);
  }

  public <T> T oneOf(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  public Object value(ColumnType type) {
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case TINYINT -> (byte) integer(Byte.SIZE, 1);
      case SMALLINT -> (short) integer(Short.SIZE, 255);
      case INT -> (int) integer(Integer.SIZE, 256);
      case BIGINT -> integer(Long.SIZE, 20 * Times.MILLIS_PER_DAY);
      case FLOAT -> oneOf(DOUBLES).floatValue();
      case DOUBLE -> oneOf(DOUBLES);
      case DECIMAL -> decimal(type);
      case STRING -> text(List.of("\0", "\1", "_", "a", "b", "é"));
      case BINARY -> bytes();
      case DATE -> LocalDate.ofEpochDay(integer(Integer.SIZE, 20));
      case TIMESTAMP ->
          Instant.EPOCH.plus(integer(Long.SIZE, 20_000 * Times.MILLIS_PER_DAY), ChronoUnit.MICROS);
      case ARRAY, MAP, STRUCT -> throw new IllegalArgumentException();
    };
  }

  private long integer(int bits, long step) {
    long greatest = Long.MAX_VALUE >> (Long.SIZE - bits);
    return switch (below(8)) {
      case 0 -> greatest - below(2);
      case 1 -> -greatest - below(2);
      case 2, 3, 4 -> (below(7) - 3) * step;
      default -> below(5) - 2;
    };
  }

  private BigDecimal decimal(ColumnType type) {
    BigInteger greatest = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
    BigInteger unscaled = below(4) == 0 ? greatest : BigInteger.valueOf(below(3) * 64L + below(2));
    return new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), type.scale());
  }

  private String text(List<String> letters) {
    StringBuilder text = new StringBuilder();
    for (int i = below(4); i > 0; i--) {
      text.append(oneOf(letters));
    }
    return text.toString();
  }

  private ByteString bytes() {
    ByteBuilder bytes = new ByteBuilder();
    for (int i = below(4); i > 0; i--) {
      bytes.putByte(oneOf(List.of(0, 1, (int) '_', 0xFE, 0xFF)));
    }
    return bytes.copy();
  }

  List<Object> row(Schema schema) {
    return schema.types().stream().map(this::value).toList();
  }

  /** One to three key columns, ascending or descending, and an int column after them. */
  Schema orderedSchema() {
    List<Column> columns = columns();
    StringJoiner key = new StringJoiner(", ");
    for (Column column : columns.subList(0, columns.size() - 1)) {
      key.add(column.name() + oneOf(List.of("", " desc")));
    }
    return Schema.of(columns, key.toString());
  }

  /** The same, with key functions. */
  Schema spreadSchema() {
    List<Column> columns = columns();
    List<String> parts = new ArrayList<>();
    List<String> inputs = new ArrayList<>();
    for (Column column : columns.subList(0, columns.size() - 1)) {
      String name = column.name();
      boolean reverse = ReversedPart.supports(column.type()) && below(3) == 0;
      parts.add(reverse ? "reverse(" + name + ")" : name + oneOf(List.of("", " desc")));
      TimeGrain grain = oneOf(List.of(TimeGrain.values()));
      inputs.add(grain.supports(column.type()) && below(4) > 0 ? grain + "(" + name + ")" : name);
    }
    Collections.shuffle(inputs, random);
    String hashed = String.join(", ", inputs.subList(0, 1 + below(inputs.size()))) + ")";
    if (below(4) > 0) {
      String function = oneOf(List.of("bucket(1, ", "bucket(5, ", "bucket(300, ", "hash("));
      parts.add(below(3) > 0 ? 0 : below(parts.size() + 1), function + hashed);
    }
    return Schema.of(columns, String.join(", ", parts));
  }

  /** The same, as a catalog. */
  Schema mappedSchema() {
    List<Column> columns = columns();
    int count = columns.size() - 1;
    StringJoiner key = new StringJoiner(":");
    StringJoiner json = new StringJoiner(",");
    for (int i = 0; i < count; i++) {
      Column column = columns.get(i);
      key.add(column.name());
      json.add(mappedPart(column.name(), column.type(), i == count - 1));
    }
    json.add("'v': {'cf': 'd', 'col': 'v', 'type': 'int'}");
    return catalog("{'rowkey': '%s', 'columns': {%s}}".formatted(key, json));
  }

  private String mappedPart(String name, ColumnType type, boolean last) {
    boolean text = type.width() > 0 && below(5) == 0;
    boolean fixed = !text && type.width() > 0 && type.kind() != ColumnType.Kind.DECIMAL;
    List<String> frames = new ArrayList<>(List.of(", 'delimiter': '_'", ", 'delimiter': '__'"));
    if (type.width() == 0) {
      frames.addAll(List.of(", 'length': '2'", ", 'length': 1, 'delimiter': '_'"));
    }
    if (last || fixed || text || type.kind() == ColumnType.Kind.STRING) {
      frames.addAll(List.of("", ""));
    }
    boolean reversible = type.kind() == ColumnType.Kind.BIGINT || (type.isTime() && fixed);
    return "'%s': {'col': '%s', 'type': '%s', 'reversed': %s%s}"
        .formatted(
            name, name + (text ? "#s" : ""), type, reversible && below(2) == 0, oneOf(frames));
  }

  private List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    for (int i = below(3); i >= 0; i--) {
      columns.add(Column.of("k" + i, oneOf(TYPES)));
    }
    columns.add(Column.of("v", ColumnType.INT));
    return columns;
  }

  /** Reads a catalog that is written with single quotes. */
  static Schema catalog(String json) {
    return Mappings.parseCatalog(json.replace('\'', '"'));
  }

  static ByteString encode(Schema schema, List<?> row) {
    ColumnBatch batch = new ColumnBatch(schema.types(), 1);
    for (int i = 0; i < row.size(); i++) {
      batch.vector(i).setObject(0, row.get(i));
    }
    // A key is appended to whatever the builder holds.
    ByteBuilder key = new ByteBuilder().putByte(7);
    schema.key().encode(batch, 0, key);
    return key.view().set(key.array(), 1, key.length() - 1).copy();
  }

  /** The values of the key's columns, in key order. */
  static List<Object> decode(Schema schema, ByteString key) {
    ColumnBatch batch = new ColumnBatch(schema.types(), 1);
    ColumnVector[] vectors =
        IntStream.range(0, schema.size()).mapToObj(batch::vector).toArray(ColumnVector[]::new);
    ByteBuilder amid = new ByteBuilder().putByte('_').put(key).putByte('_').putByte(0);
    schema.key().decode(amid.view().set(amid.array(), 1, key.length()), vectors, 0);
    return schema.key().columns().stream().map(i -> vectors[i].getObject(0)).toList();
  }

  /** The order of two values of one class: strings by their bytes, and -0.0 before 0.0. */
  @SuppressWarnings("unchecked")
  static int compare(Object left, Object right) {
    return left instanceof String text
        ? ByteString.utf8(text).compareTo(ByteString.utf8((String) right))
        : ((Comparable<Object>) left).compareTo(right);
  }
}
