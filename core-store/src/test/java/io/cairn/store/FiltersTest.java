package io.cairn.store;

import static io.cairn.store.Tables.bytes;
import static io.cairn.store.Tables.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Table;
import io.cairn.api.Compare;
import io.cairn.api.Filter;
import io.cairn.api.Get;
import io.cairn.api.Match;
import io.cairn.api.Put;
import io.cairn.api.Scan;
import io.cairn.scan.Retention;
import io.cairn.table.Family;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FiltersTest {
  @TempDir static java.nio.file.Path folder;
  private static Table table;

  @BeforeAll
  static void fill() throws IOException {
    Family versioned = Family.named("g").withRetention(Retention.DEFAULT.withVersions(3));
    table = Tables.open(Tables.create(folder, Family.named("f"), versioned));
    table.put(
        new Put("a1").add("f", "x", "1").add("f", "y", "2").add("g", bytes("v"), 1, bytes("old")));
    table.put(new Put("a2").add("f", "x", "2"));
    table.flush();
    table.put(new Put("a1").add("g", bytes("v"), 2, bytes("new")));
    table.put(new Put("b1").add("f", "y", "Three"));
  }

  @AfterAll
  static void close() throws IOException {
    table.close();
  }

  private static Filter.ColumnValue where(String family, String qualifier, String value) {
    return Filter.columnValue(family, bytes(qualifier), Match.equalTo(value));
  }

  static Stream<Arguments> cases() {
    Filter two = Filter.value(Match.equalTo("2"));
    String a1 = "a1{f:x=1 f:y=2 g:v=new}";
    return Stream.of(
        Arguments.of(Filter.prefix(bytes("a")), a1 + " a2{f:x=2}"),
        Arguments.of(Filter.row(Match.of(Compare.GREATER, bytes("a2"))), "b1{f:y=Three}"),
        Arguments.of(Filter.row(Match.of(Compare.LESS, bytes("a2"))), a1),
        Arguments.of(Filter.row(Match.prefix(Compare.NOT_EQUAL, bytes("a"))), "b1{f:y=Three}"),
        Arguments.of(Filter.row(Match.prefix(Compare.AT_MOST, bytes("a"))), a1 + " a2{f:x=2}"),
        Arguments.of(Filter.row(Match.regex(Pattern.compile("1$")).negate()), "a2{f:x=2}"),
        Arguments.of(Filter.family(Match.equalTo("g")), "a1{g:v=new}"),
        Arguments.of(Filter.qualifier(Match.equalTo("y")), "a1{f:y=2} b1{f:y=Three}"),
        Arguments.of(two, "a1{f:y=2} a2{f:x=2}"),
        Arguments.of(Filter.value(Match.containing("HRE")), "b1{f:y=Three}"),
        Arguments.of(Filter.value(Match.equalTo("old")), "a1{g:v=old}"),
        Arguments.of(Filter.timestamps(1, 7), "a1{g:v=old}"),
        Arguments.of(where("f", "x", "2"), "a2{f:x=2} b1{f:y=Three}"),
        Arguments.of(where("f", "x", "2").required(), "a2{f:x=2}"),
        Arguments.of(where("g", "v", "old").required(), ""),
        Arguments.of(where("g", "v", "old").required().anyVersion(), a1),
        Arguments.of(Filter.page(2), a1 + " a2{f:x=2}"),
        Arguments.of(Filter.page(1).and(Filter.value(Match.equalTo("Three"))), "b1{f:y=Three}"),
        Arguments.of(Filter.page(1).or(Filter.prefix(bytes("b"))), a1 + " b1{f:y=Three}"),
        Arguments.of(Filter.keyOnly().and(Filter.page(1)), "a1{f:x= f:y= g:v=}"),
        Arguments.of(Filter.firstKeyOnly(), "a1{f:x=1} a2{f:x=2} b1{f:y=Three}"),
        Arguments.of(two.and(Filter.firstKeyOnly()), "a1{f:y=2} a2{f:x=2}"),
        Arguments.of(Filter.firstKeyOnly().and(two), "a2{f:x=2}"),
        Arguments.of(
            two.and(Filter.keyOnly()).or(Filter.prefix(bytes("b"))),
            "a1{f:y=} a2{f:x=} b1{f:y=Three}"),
        Arguments.of(Filter.prefix(bytes("a")).and(Filter.prefix(bytes("b"))), ""),
        Arguments.of(Filter.columns(1, 1), "a1{f:y=2}"),
        Arguments.of(Filter.everyCell(two), "a2{f:x=2}"),
        Arguments.of(Filter.whilePassing(Filter.qualifier(Match.equalTo("x"))), "a1{f:x=1}"),
        Arguments.of(Filter.sameTimestampAs(two), "a1{f:x=1 f:y=2} a2{f:x=2}"),
        Arguments.of(
            Filter.prefix(bytes("b")).and(Filter.valueLengths()), "b1{f:y=\\x00\\x00\\x00\\x05}"),
        Arguments.of(Filter.any(List.of()), ""));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void returnsWhatPasses(Filter filter, String expected) throws IOException {
    assertThat(String.join(" ", show(table, new Scan().filter(filter)))).isEqualTo(expected);
  }

  @Test
  void aColumnIsTestedThoughItIsNotReturned() throws IOException {
    Scan scan = new Scan().column("f", "y").filter(where("g", "v", "new").required()).reversed();
    assertThat(show(table, scan)).containsExactly("a1{f:y=2}");
  }

  @Test
  void aGetTakesFiltersAndAnUnknownFamilyIsAnError() throws IOException {
    Get get = new Get("a1").allVersions().filter(Filter.family(Match.equalTo("g")));
    assertThat(show(table.get(get))).isEqualTo("a1{g:v=new g:v=old}");
    assertThatThrownBy(() -> table.scan(new Scan().filter(where("h", "x", "1"))))
        .hasMessageContaining("unknown family 'h'");
  }
}
