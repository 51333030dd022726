package io.cairn.schema;

import static io.cairn.schema.Condition.Operator.AT_LEAST;
import static io.cairn.schema.Condition.Operator.AT_MOST;
import static io.cairn.schema.Condition.Operator.LESS;
import static io.cairn.schema.MappingsTest.twoParts;
import static io.cairn.schema.RandomRows.encode;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.schema.Condition.Comparison;
import io.cairn.schema.Condition.Constant;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How tight the ranges are. That they are never too tight is a property, tested beside this. */
class KeySelectionTest {
  @Test
  void aPrefixOfACompositeKeyIsOneRange() {
    Schema schema = Schema.parse("y string, m string, d string", "y, m, d");
    assertExactly(
        "[[2020\\x0003\\x0010, 2020\\x0003\\x01)]",
        schema,
        and(is(0, "2020"), is(1, "03"), new Comparison(2, AT_LEAST, "10")));
  }

  @Test
  void overlappingTermsGiveEachKeyOnce() {
    Schema schema = Schema.parse("k string", "k");
    assertExactly("[[a, a\\x00), [b, b\\x00)]", schema, or(is(0, "a"), is(0, "b"), is(0, "a")));
    assertExactly("[[, b\\x00)]", schema, or(is(0, "a"), new Comparison(0, AT_MOST, "b")));
    assertExactly("[[, a), [b, )]", schema, new Condition.Not(startsWith(0, "a")));
    assertExactly("[]", schema, or(new Condition.IsNull(0), new Comparison(0, LESS, "")));
  }

  @Test
  void aTestOfAValueLeavesTheRangeButNotItsExactness() {
    Schema schema = Schema.parse("k string, a string", "k");
    KeySelection selection = KeySelection.of(schema, and(between(0, "r1", "r3"), is(1, "x")));
    assertThat(selection.ranges()).hasToString("[[r1, r3\\x00)]");
    assertThat(selection.exact()).isFalse();
    assertThat(KeySelection.of(schema, or(is(0, "r1"), is(1, "x"))))
        .isEqualTo(new KeySelection(KeyRanges.ALL, false));
  }

  @Test
  void aFewValuesOfOnePartLetTheNextNarrowTheRanges() {
    Schema schema = Schema.parse("y tinyint, m tinyint", "y, m desc");
    assertExactly(
        "[[\\x81|, \\x81|\\x00), [\\x82|, \\x82|\\x00)]",
        schema,
        and(between(0, (byte) 1, (byte) 2), is(1, (byte) 3)));
  }

  @Test
  void oneCallerInOneMonthIsOneRange() {
    Schema schema =
        Schema.parse(
            "caller string, start timestamp", "bucket(5, caller, month(start)), caller, start");
    Instant march = Instant.parse("2024-03-01T00:00:00Z");
    Instant april = Instant.parse("2024-04-01T00:00:00Z");
    Condition fromMarch = and(is(0, "135"), new Comparison(1, AT_LEAST, march));
    assertRanges(1, schema, and(fromMarch, new Comparison(1, LESS, april)));
    assertRanges(5, schema, fromMarch);
    assertRanges(5, schema, is(0, "135"));
  }

  @Test
  void wholeKeysAreSingleRowsThroughEveryFunction() {
    for (String key :
        List.of("hash(a), a, b", "bucket(9, b), a desc, b", "reverse(a), reverse(b)")) {
      Schema schema = Schema.parse("a int, b string", key);
      assertThat(KeySelection.of(schema, and(is(0, 1, 7), is(1, "x"))).ranges().ranges())
          .containsExactlyInAnyOrder(
              KeyRange.row(encode(schema, List.of(1, "x"))),
              KeyRange.row(encode(schema, List.of(7, "x"))));
    }
  }

  @Test
  void aMappedRangeAcrossTheSignIsTwo() {
    assertExactly(
        "[[, \\x00\\x00\\x00\\x03), [\\xFF\\xFF\\xFF\\xFE, )]",
        Mappings.parse("k INT :key"),
        between(0, -2, 2));
    assertExactly(
        "[[, @\\x00\\x00\\x01), [\\x80, \\xC0\\x00\\x00\\x01)]",
        Mappings.parse("k FLOAT :key"),
        between(0, -2f, 2f));
  }

  @Test
  void aDelimitedPartTakesValuesAndPrefixes() {
    Schema schema = twoParts("'a', 'type': 'string', 'delimiter': '_'", "'b#s', 'type': 'long'");
    assertExactly("[[135_, 135`)]", schema, is(0, "135"));
    assertExactly("[[135, 136)]", schema, startsWith(0, "135"));
    assertExactly("[]", schema, is(0, "1_5"));
  }

  @Test
  void everySpellingOfAMappedValueIsRead() {
    assertSelects("k INT :key#s", 7, "007");
    assertSelects("k BOOLEAN :key", true, "\\x01");
    assertSelects("k DATE :key", LocalDate.EPOCH, "\\x00\\x00\\x00\\x00\\x00\\x00\\x10\\x00");
    assertSelects("k FLOAT :key", Float.NaN, "\\x7F\\x80\\x00\\x01");
    assertSelects("k FLOAT :key", Float.NaN, "\\xFF\\xFF\\xFF\\xFF");
  }

  private static void assertSelects(String mapping, Object value, String key) {
    KeyRanges ranges = KeySelection.of(Mappings.parse(mapping), is(0, value)).ranges();
    assertThat(ranges.contains(BinaryText.parse(key))).isTrue();
  }

  @Test
  void aKeyIsLookedForUnderEachValueOfAOneByteSalt() {
    Schema schema = twoParts("'a', 'type': 'salt', 'length': 1", "'b', 'type': 'string'");
    assertRanges(256, schema, is(0, "x"));
    assertThat(KeySelection.of(schema, is(0, "x")).ranges().contains(ByteString.utf8("?x")))
        .isTrue();
  }

  @Test
  void hugeListsAndProductsGiveBoundedRanges() {
    Schema schema = Schema.parse("a int, b int, c int", "bucket(64, a, b), a, b, c");
    Object[] evens = IntStream.range(0, 20_000).mapToObj(i -> 2 * i).toArray();
    KeySelection product = KeySelection.of(schema, and(is(0, evens), is(1, evens), is(2, evens)));
    assertThat(product.ranges().ranges()).hasSizeBetween(1000, KeySelection.MOST_RANGES);
    assertThat(product.ranges().contains(encode(schema, List.of(39_998, 0, 778)))).isTrue();
    assertThat(product.exact()).isFalse();
    assertRanges(evens.length, Schema.parse("a int", "hash(a), a"), is(0, evens));
  }

  @Test
  void aConjunctionOfManyAlternativesIsNotMultipliedOut() {
    Schema schema = Schema.parse("a int, b int", "a, b");
    List<Condition> terms = new ArrayList<>(List.of(between(0, 0, 500), Constant.TRUE));
    for (int i = 0; i < 40; i++) {
      terms.add(new Condition.Not(and(is(0, i), is(1, i))));
    }
    KeyRanges ranges = KeySelection.of(schema, new Condition.And(terms)).ranges();
    assertThat(ranges.contains(encode(schema, List.of(3, 4)))).isTrue();
    assertThat(ranges.contains(encode(schema, List.of(501, 4)))).isFalse();
  }

  private static void assertExactly(String ranges, Schema schema, Condition condition) {
    KeySelection selection = KeySelection.of(schema, condition);
    assertThat(selection.ranges()).hasToString(ranges);
    assertThat(selection.exact()).isTrue();
  }

  private static void assertRanges(int count, Schema schema, Condition condition) {
    KeySelection selection = KeySelection.of(schema, condition);
    assertThat(selection.ranges().ranges()).hasSize(count);
    assertThat(selection.exact()).isTrue();
  }

  private static Condition is(int column, Object... values) {
    return new Condition.In(column, List.of(values));
  }

  private static Condition between(int column, Object least, Object greatest) {
    return and(new Comparison(column, AT_LEAST, least), new Comparison(column, AT_MOST, greatest));
  }

  private static Condition startsWith(int column, String prefix) {
    return new Condition.StartsWith(column, ByteString.utf8(prefix));
  }

  private static Condition and(Condition... terms) {
    return new Condition.And(List.of(terms));
  }

  private static Condition or(Condition... terms) {
    return new Condition.Or(List.of(terms));
  }
}
