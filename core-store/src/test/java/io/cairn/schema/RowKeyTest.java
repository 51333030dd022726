package io.cairn.schema;

import static io.cairn.schema.RandomRows.decode;
import static io.cairn.schema.RandomRows.encode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.cell.SplitPoints;
import io.cairn.error.UsageException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowKeyTest {
  private static final String COLUMNS =
      "s string, n int, t timestamp, day date, ms bigint, x double, hash string";

  @Property(seed = "1", tries = 600)
  void keysReadBackAndNeverCollide(@ForAll long seed) {
    RandomRows random = new RandomRows(seed);
    for (Schema schema :
        List.of(random.orderedSchema(), random.spreadSchema(), random.mappedSchema())) {
      keys(schema, random)
          .forEach(
              (key, values) -> assertThat(decode(schema, key)).as("%s", schema).isEqualTo(values));
    }
  }

  @Property(seed = "2", tries = 600)
  void keysSortAsTheirValues(@ForAll long seed) {
    RandomRows random = new RandomRows(seed);
    Schema schema = random.orderedSchema();
    List<List<Object>> rows = List.copyOf(new TreeMap<>(keys(schema, random)).values());
    for (int i = 1; i < rows.size(); i++) {
      int order = 0;
      for (int part = 0; order == 0; part++) {
        boolean descending = ((OrderedPart) schema.key().parts().get(part)).descending();
        order = RandomRows.compare(rows.get(i - 1).get(part), rows.get(i).get(part));
        order = descending ? -order : order;
      }
      assertThat(order).as("%s: %s, then %s", schema, rows.get(i - 1), rows.get(i)).isNegative();
    }
  }

  @Property(seed = "3", tries = 200)
  void theTextOfAKeyGivesTheSameKey(@ForAll long seed) {
    Schema schema = new RandomRows(seed).spreadSchema();
    assertThat(Schema.of(schema.columns(), schema.keyText())).isEqualTo(schema);
  }

  /** Keys with their values. Two that collide fail here. */
  private static Map<ByteString, List<Object>> keys(Schema schema, RandomRows random) {
    Map<ByteString, List<Object>> keys = new HashMap<>();
    for (int i = 0; i < 60; i++) {
      List<Object> values = random.row(schema).subList(0, schema.size() - 1);
      try {
        assertThat(keys.put(encode(schema, values), values)).isIn(null, values);
      } catch (BadValueException e) {
        assertThat(e).hasMessageFindingMatch("is empty|could not be read back|finer than");
      }
    }
    return keys;
  }

  // The hashes were computed apart from Cairn, from the description in the manual.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          s                           | abc                       | abc
          s, n                        | ab;-1                     | ab\\x00\\x7F\\xFF\\xFF\\xFF
          s desc                      | a                         | \\x9E\\xFF
          n desc                      | 1                         | \\x7F\\xFF\\xFF\\xFE
          reverse(s)                  | 13501                     | 10531
          reverse(s), reverse(n)      | ab;258                    | ba\\x00\\x02\\x01\\x00\\x00
          hash(s), s                  | abc                       | \\xA0\\x54\\xB4\\xDAabc
          bucket(1000, n), n          | 7                         | \\x03\\xDF\\x80\\x00\\x00\\x07
          bucket(5, s, month(day)), s, day | a;1970-03-01         | \\x01a\\x00\\x80\\x00\\x00;
          bucket(5, s), s, n          | a                         | \\x04a\\x00
          hash                        | a                         | a
          """)
  void typedValuesGiveTheDocumentedBytes(String key, String values, String bytes) {
    Schema schema = Schema.parse(COLUMNS, key);
    assertThat(schema.key().parse(schema.columns(), List.of(values.split(";"))))
        .isEqualTo(BinaryText.parse(bytes));
  }

  @Test
  void aMonthIsOneBucketInUtc() {
    Schema schema = Schema.parse("t timestamp", "bucket(60000, month(t)), t");
    assertThat(bucket(schema, "2024-02-01T00:00:00Z"))
        .isEqualTo(bucket(schema, "2024-02-29T23:59:59.999999Z"))
        .isNotEqualTo(bucket(schema, "2024-01-31T23:59:59.999999Z"))
        .isNotEqualTo(bucket(schema, "2023-02-01T00:00:00Z"));
  }

  private static byte[] bucket(Schema schema, String instant) {
    return Arrays.copyOf(encode(schema, List.of(Instant.parse(instant))).array(), 2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"bucket(5, n), n|99|5", "bucket(512, n), n|4|4", "hash(n), n|7|7"})
  void bucketBoundariesSpreadCountingKeysEvenly(String key, int asked, int regions) {
    Schema schema = Schema.parse("n int", key);
    SplitPoints splits = schema.key().bucketBoundaries(asked);
    int[] rows = new int[splits.rangeCount()];
    for (int n = 0; n < 2000 * regions; n++) {
      rows[splits.indexOf(encode(schema, List.of(n)).view())]++;
    }
    assertThat(Arrays.stream(rows)).hasSize(regions).allMatch(n -> n > 1800 && n < 2200);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          bucket(4, n), s         | column 'n' is hashed, so it must also be a part of the key
          bucket(0, s), s         | 1 to 65536 buckets, not 0
          bucket(s), s            | expected a number at 's), s'
          buckets(4, s), s        | unknown key function 'buckets'; did you mean 'bucket'?
          bucket(4, week(t)), t   | unknown period 'week'
          bucket(4, month(s)), s  | month() cannot take column 's', whose type is string
          hash(hour(day)), day    | hour() cannot take column 'day', whose type is date
          reverse(x)              | reverse() cannot take column 'x', whose type is double
          reverse(s), s           | the key names column 's' twice
          reverse(s) desc         | expected a comma or the end at 'desc'
          """)
  void refusesAWrongKey(String key, String message) {
    assertThatThrownBy(() -> Schema.parse(COLUMNS, key))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aBucketIsNamedByItsNumber() {
    RowKey key = Schema.parse(COLUMNS, "bucket(300, s), s").key();
    assertThat(key.parseBucket("257")).hasToString("\\x01\\x01");
    for (String text : List.of("300", "-1", "abc")) {
      assertThatThrownBy(() -> key.parseBucket(text)).hasMessageEndingWith("from 0 to 299");
    }
  }

  @Test
  void theStartOfAKeyNeedsAllThatItsBucketHashes() {
    Schema schema = Schema.parse(COLUMNS, "bucket(5, s, month(ms)), s, ms");
    assertThatThrownBy(() -> schema.key().parse(schema.columns(), List.of("a")))
        .hasMessage("give a value for every column of bucket(5, s, month(ms))");
    assertThatThrownBy(() -> schema.key().parse(schema.columns(), List.of("a", " ")))
        .hasMessage("key column 'ms': the value is blank");
    ByteString key = schema.key().parse(schema.columns(), List.of("a", "17"));
    assertThat(schema.key().format(schema.columns(), key.view())).isEqualTo("a, 17");
  }
}
