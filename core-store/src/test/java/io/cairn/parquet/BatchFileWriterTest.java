package io.cairn.parquet;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteString;
import io.cairn.hfile.Compression;
import io.cairn.schema.CellAddress;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Ddl;
import io.cairn.schema.ValueFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BatchFileWriterTest {
  private static final String EVERY_TYPE =
      "b boolean, t tinyint, sm smallint, i int, l bigint, f float, d double, d9 decimal(9,2),"
          + " d18 decimal(18,4), d38 decimal(38,10), s string, x binary, day date, ts timestamp";
  private static final String NESTED_TYPES =
      "grid array<array<int>>, point struct<x:double,of:struct<on:boolean>>,"
          + " deep map<string,array<struct<n:bigint,tags:map<int,string>>>>";
  private static final long ONE_GROUP = Long.MAX_VALUE;

  @TempDir Path folder;
  private Set<String> filtered = Set.of();
  private Compression codec = Compression.SNAPPY;

  @ParameterizedTest
  @CsvSource({
    // distinct values, share of NULLs, length of runs, rows in a batch
    "1, 0, 1, 1000",
    "3, 0.5, 1, 7",
    "300, 0.1, 20, 999",
    "1000000, 0, 1, 1024",
    "1000000, 0.98, 1, 100",
    "5, 1, 1, 500"
  })
  void everyTypeIsReadBack(int distinct, double nullShare, int runLength, int batchRows)
      throws IOException, SQLException {
    List<Column> columns = new ArrayList<>(Ddl.parse(EVERY_TYPE));
    CellAddress family = new CellAddress(ByteString.utf8("m"), ByteString.EMPTY, ValueFormat.CAIRN);
    columns.add(new Column("m", ColumnType.map(ColumnType.STRING, ColumnType.BIGINT), family));
    columns.addAll(Ddl.parse(NESTED_TYPES));
    Random random = new Random(distinct);
    List<List<Object>> rows = new ArrayList<>();
    while (rows.size() < 2500) {
      List<Object> row = new ArrayList<>();
      for (Column column : columns) {
        boolean isNull = column.isNullable() && random.nextDouble() < nullShare;
        Random source = new Random(random.nextInt(distinct) * 0x9E3779B97F4A7C15L);
        row.add(isNull ? null : randomValue(column.type(), source));
      }
      IntStream.rangeClosed(0, random.nextInt(runLength)).forEach(i -> rows.add(row));
    }

    filtered = Set.of("b", "t", "l", "f", "d", "d9", "d38", "s", "x", "ts");
    Path file = write(columns, rows, batchRows, 150_000);

    assertThat(DuckDb.query("FROM read_parquet(%s)", file)).isEqualTo(rows);
    for (String column : List.of("t", "l", "f", "d", "d9", "d38", "s", "x", "ts")) {
      for (String extreme : List.of("min", "max")) {
        // DuckDB skips row groups by statistics and bloom filters, so wrong ones lose this row.
        String sql =
            "SELECT count(*) > 0 FROM read_parquet(%1$s) WHERE # = (SELECT list_"
                + extreme
                + "(list(#)) FROM read_parquet(%1$s))";
        assertThat(DuckDb.column(sql.replace("#", column), file))
            .as("%s of %s", extreme, column)
            .containsExactly(nullShare < 1);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"NONE", "GZ", "SNAPPY", "LZ4", "ZSTD"})
  void everyCodecIsReadBackEvenOnAnEmptyPage(Compression compression)
      throws IOException, SQLException {
    codec = compression;
    List<List<Object>> rows =
        IntStream.range(0, 900).mapToObj(i -> Arrays.<Object>asList("row " + i, null)).toList();

    Path file = write(Ddl.parse("s string, missing int"), rows, 400, ONE_GROUP);

    assertThat(DuckDb.query("FROM read_parquet(%s)", file)).isEqualTo(rows);
    assertThat(DuckDb.column("SELECT compression FROM parquet_metadata(%s)", file))
        .containsOnly(PageCompressor.codecOf(codec).name());
  }

  @ParameterizedTest
  @CsvSource({"int, 1", "bigint, 1", "string, 1", "string, 8"})
  void aBloomFilterRulesOutOnlyAbsentKeys(String type, int repeats)
      throws IOException, SQLException {
    IntFunction<Object> key = i -> type.equals("string") ? "k" + i : i;
    filtered = Set.of("id");
    Path file =
        write(Ddl.parse("id " + type), rows(9000, i -> key.apply(i / repeats * 2)), 500, ONE_GROUP);

    List<Object> excluded =
        DuckDb.column(
            IntStream.range(0, 100)
                .mapToObj(
                    i ->
                        "SELECT %d, bloom_filter_excludes FROM parquet_bloom_probe(%%1$s, 'id', '%s')"
                            .formatted(i, key.apply(i)))
                .collect(joining(" UNION ALL ", "SELECT i FROM (", ") t(i, x) WHERE x")),
            file);

    assertThat(excluded).hasSizeGreaterThan(45).allMatch(i -> (int) i % 2 == 1);
  }

  @Test
  void duckDbFindsABinaryKeyOfAnyBytes() throws IOException, SQLException {
    filtered = Set.of("id");
    List<List<Object>> keys =
        rows(16, i -> ByteString.wrap(Arrays.copyOfRange(everyByte(), 16 * i, 16 * i + 16)));
    Path file = write(Ddl.parse("id binary"), keys, 500, ONE_GROUP);

    String lookups =
        keys.stream()
            .map(key -> HexFormat.of().formatHex(((ByteString) key.get(0)).array()))
            .map(hex -> "FROM read_parquet(%1$s) WHERE id = unhex('" + hex + "')")
            .collect(joining(" UNION ALL "));
    assertThat(DuckDb.query(lookups, file)).isEqualTo(keys);
  }

  private static byte[] everyByte() {
    byte[] bytes = new byte[256];
    IntStream.range(0, bytes.length).forEach(i -> bytes[i] = (byte) i);
    return bytes;
  }

  @Test
  void columnsHaveTheirLogicalTypes() throws IOException, SQLException {
    Path file = write(Ddl.parse(EVERY_TYPE), List.of(), 1, ONE_GROUP);

    assertThat(DuckDb.column("SELECT column_type FROM (DESCRIBE FROM read_parquet(%s))", file))
        .containsExactly(
            "BOOLEAN",
            "TINYINT",
            "SMALLINT",
            "INTEGER",
            "BIGINT",
            "FLOAT",
            "DOUBLE",
            "DECIMAL(9,2)",
            "DECIMAL(18,4)",
            "DECIMAL(38,10)",
            "VARCHAR",
            "BLOB",
            "DATE",
            "TIMESTAMP WITH TIME ZONE");
  }

  @Test
  void statisticsFollowTheOrderOfEachType() throws IOException, SQLException {
    List<List<Object>> rows =
        List.of(
            Arrays.asList(7, 0.5, new BigDecimal("1"), "prefix--b"),
            Arrays.asList(-3, -2.5, new BigDecimal("-300"), "é"),
            Arrays.asList(null, -1.0, new BigDecimal("99999999999999999999"), "prefix--a"),
            Arrays.asList(null, 9.0, new BigDecimal("-2"), "prefix--aa"));

    Path file = write(Ddl.parse("i int, d double, w decimal(20,0), s string"), rows, 3, ONE_GROUP);

    assertThat(
            DuckDb.query(
                "SELECT stats_min_value, stats_max_value, stats_null_count"
                    + " FROM parquet_metadata(%s)",
                file))
        .containsExactly(
            List.of("-3", "7", 2L),
            List.of("-2.5", "9.0", 0L),
            List.of("-300", "99999999999999999999", 0L),
            List.of("prefix--a", "é", 0L));
  }

  @Test
  void notANumberHidesNoRowFromAFilter() throws IOException, SQLException {
    List<List<Object>> rows = rows(3, i -> List.of(-5.0, Double.NaN, 1.0).get(i));

    Path file = write(Ddl.parse("d double"), rows, 2, ONE_GROUP);

    assertThat(DuckDb.column("FROM read_parquet(%s) WHERE d < 0", file)).containsExactly(-5.0);
    assertThat(DuckDb.column("FROM read_parquet(%s) WHERE d > 2", file))
        .containsExactly(Double.NaN);
  }

  @Test
  void aDictionaryIsUsedOnlyWhileItPays() throws IOException, SQLException {
    assertThat(encodings(rows(4000, i -> "city " + i % 9))).containsOnly("PLAIN_DICTIONARY");
    assertThat(encodings(rows(4000, i -> "key " + i))).containsOnly("PLAIN");
    assertThat(encodings(rows(4000, i -> "x".repeat(1000) + i / 2)))
        .containsOnly("PLAIN_DICTIONARY", "PLAIN");
  }

  @Test
  void aRowGroupIsSmallEnoughToReadHoweverWellItCompresses() throws IOException, SQLException {
    Path file = write(Ddl.parse("s string"), rows(100, i -> "x".repeat(100_000)), 2, 1_000_000);

    assertThat(DuckDb.column("SELECT row_group_num_rows FROM parquet_metadata(%s)", file))
        .hasSize(10)
        .containsOnly(10L);
  }

  @Test
  void valuesThatShareAHashStayApart() throws IOException, SQLException {
    // The hash gives up the first bit of the last eight bytes.
    List<List<Object>> rows =
        rows(10, i -> ByteString.wrap(new byte[] {(byte) (i << 7), 1, 2, 3, 4, 5, 6, 7}));

    Path file = write(Ddl.parse("x binary"), rows, 4, ONE_GROUP);

    assertThat(DuckDb.query("FROM read_parquet(%s)", file)).isEqualTo(rows);
  }

  private List<String> encodings(List<List<Object>> rows) throws IOException, SQLException {
    Path file = write(Ddl.parse("s string"), rows, 500, ONE_GROUP);
    assertThat(DuckDb.query("FROM read_parquet(%s)", file)).isEqualTo(rows);
    Object encodings = DuckDb.column("SELECT encodings FROM parquet_metadata(%s)", file).get(0);
    return Arrays.stream(encodings.toString().split(", ")).filter(e -> !e.equals("RLE")).toList();
  }

  private static List<List<Object>> rows(int count, IntFunction<Object> value) {
    return IntStream.range(0, count).mapToObj(i -> List.of(value.apply(i))).toList();
  }

  private Path write(List<Column> columns, List<List<Object>> rows, int batchRows, long groupBytes)
      throws IOException {
    Path file = folder.resolve("file.parquet");
    ColumnBatch batch = new ColumnBatch(columns.stream().map(Column::type).toList(), batchRows);
    try (OutputStream out = Files.newOutputStream(file)) {
      BatchFileWriter writer =
          new BatchFileWriter(
              out, columns, new BatchFileWriter.Options(codec, groupBytes, filtered));
      for (int first = 0; first < rows.size(); first += batchRows) {
        batch.clear();
        batch.setSize(Math.min(batchRows, rows.size() - first));
        for (int row = 0; row < batch.size(); row++) {
          for (int column = 0; column < columns.size(); column++) {
            batch.vector(column).setObject(row, rows.get(first + row).get(column));
          }
        }
        writer.write(
            IntStream.range(0, batch.columnCount()).mapToObj(batch::vector).toList(), batch.size());
      }
      writer.finish(Map.of());
    }
    return file;
  }

  private static Object randomValue(ColumnType type, Random random) {
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.valueOf(random.nextBoolean());
      case TINYINT -> Byte.valueOf((byte) random.nextInt());
      case SMALLINT -> Short.valueOf((short) random.nextInt());
      case INT -> Integer.valueOf(random.nextInt());
      case BIGINT -> Long.valueOf(random.nextLong());
      case FLOAT -> Float.valueOf((float) random.nextGaussian());
      case DOUBLE -> Double.valueOf(random.nextGaussian());
      case DECIMAL -> {
        BigInteger unscaled = new BigInteger(1 + random.nextInt(type.precision() * 3), random);
        yield new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), type.scale());
      }
      case STRING -> "é".repeat(random.nextInt(6)) + random.nextInt(10_000);
      case BINARY -> {
        byte[] bytes = new byte[random.nextInt(20)];
        random.nextBytes(bytes);
        yield ByteString.wrap(bytes);
      }
      case DATE -> LocalDate.ofEpochDay(random.nextInt(-20_000, 40_000));
      case TIMESTAMP ->
          Instant.EPOCH.plus(random.nextLong(-(1L << 50), 1L << 51), ChronoUnit.MICROS);
      case MAP -> {
        Map<Object, Object> map = new HashMap<>();
        for (int entries = random.nextInt(5); entries > 0; entries--) {
          map.put(randomValue(type.keyType(), random), randomPart(type, 1, random));
        }
        yield map;
      }
      case ARRAY ->
          IntStream.range(0, random.nextInt(4)).mapToObj(i -> randomPart(type, 0, random)).toList();
      case STRUCT -> {
        Map<Object, Object> fields = new HashMap<>();
        for (int i = 0; i < type.parts().size(); i++) {
          fields.put(type.fieldNames().get(i), randomPart(type, i, random));
        }
        yield fields;
      }
    };
  }

  private static Object randomPart(ColumnType whole, int part, Random random) {
    return random.nextInt(4) == 0 ? null : randomValue(whole.parts().get(part), random);
  }
}
