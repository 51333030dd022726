package io.cairn.store;

import static io.cairn.store.Tables.bytes;
import static io.cairn.store.Tables.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.TypedTable;
import io.cairn.api.Get;
import io.cairn.api.Increment;
import io.cairn.api.Put;
import io.cairn.api.Rows;
import io.cairn.api.Summary;
import io.cairn.api.TypedRow;
import io.cairn.api.TypedScan;
import io.cairn.api.Where;
import io.cairn.cell.ByteString;
import io.cairn.error.UsageException;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TypedTableTest {
  private static final Schema CALLS =
      Schema.of(
          List.of(
              Column.of("caller", ColumnType.STRING),
              Column.of("start", ColumnType.BIGINT),
              Column.of("secs", ColumnType.INT),
              Column.of("charge", ColumnType.decimal(6, 2)),
              Column.of("tags", ColumnType.array(ColumnType.BINARY), ByteString.utf8("cold"))),
          "bucket(3, caller), caller, start desc");

  @TempDir java.nio.file.Path folder;
  private String path;
  private Table table;
  private TypedTable calls;

  @BeforeEach
  void open() throws IOException {
    path = folder.resolve("calls").toString();
    Cairn.create(path, TableDescriptor.of(CALLS));
    table = Tables.open(path);
    calls = table.typed();
  }

  @AfterEach
  void close() throws IOException {
    table.close();
  }

  private static Map<String, Object> call(String caller, long start, Object... more) {
    Map<String, Object> row = new HashMap<>(Map.of("caller", caller, "start", start));
    for (int i = 0; i < more.length; i += 2) {
      row.put((String) more[i], more[i + 1]);
    }
    return row;
  }

  /** What a scan of the table's files and log gives, as Spark would make it. */
  private List<String> outside() throws IOException {
    ScanPlan plan =
        ScanPlan.of(
            Cairn.source(path, Tables.CONF),
            ScanSpec.all(),
            Projection.of(CALLS).select(List.of("start", "secs")));
    List<String> rows = new ArrayList<>();
    try (BatchReader reader = plan.whole().openBatches(Tables.CONF)) {
      while (reader.next()) {
        for (int i = 0; i < reader.batch().size(); i++) {
          rows.add(
              reader.batch().vector(0).getObject(i) + " " + reader.batch().vector(1).getObject(i));
        }
      }
    }
    return rows;
  }

  @Test
  void aPutReplacesTheColumnsThatItNames() throws IOException {
    calls.put(call("ann", 1, "secs", 30, "charge", 2, "tags", List.of(bytes("x"))));
    table.flush();
    calls.put(call("ann", 1, "SECS", null));
    assertThat(calls.get("ann", 1).orElseThrow())
        .hasToString("{caller=ann, start=1, secs=null, charge=2.00, tags=[x]}");
    calls.put(call("ann", 1, "secs", 5));
    assertThat(calls.get("ann", 1).orElseThrow().get("secs", Integer.class)).isEqualTo(5);
    assertThat(outside()).containsExactly("1 5");
  }

  @Test
  void aRowWithNothingButItsKeyExistsUntilItIsDeleted() throws IOException {
    calls.put(List.of(call("ann", 1), call("ann", 2, "tags", List.of())));
    calls.put(call("ann", 2, "tags", null));
    assertThat(calls.getAll(List.of(List.of("ann", 2), List.of("bob", 2), List.of("ann", 1))))
        .extracting(Optional::isPresent)
        .containsExactly(true, false, true);
    assertThat(table.exists(new Get(calls.key("ann", 1)))).isTrue();
    assertThat(table.exists(new Get(calls.key("ann", 2)).family("cold"))).isFalse();
    assertThat(show(table)).isEmpty();
    assertThat(outside()).containsExactly("2 null", "1 null");
    calls.delete("ann", 2);
    assertThat(outside()).containsExactly("1 null");
  }

  @Test
  void scansAndSummariesTakeConditions() throws IOException {
    for (int start = 1; start <= 5; start++) {
      calls.put(call("ann", start, "secs", start == 3 ? null : start * 10));
      calls.put(call("bob", start, "secs", 1));
    }
    Where ann = Where.equal("caller", "ann");
    TypedScan late = TypedScan.where(ann.and(Where.atLeast("start", 2))).select("start");
    assertThat(calls.scan(late))
        .extracting(row -> row.get("start"))
        .containsExactly(5L, 4L, 3L, 2L);
    assertThat(calls.scan(late.reversed().limit(2)))
        .extracting(row -> row.get("start"))
        .containsExactly(2L, 3L);
    assertThat(calls.count(Where.less("secs", 20).negate().or(Where.isNull("secs")))).isEqualTo(4);
    assertThat(calls.count(Where.startsWith("caller", "b").and(Where.greater("start", 3))))
        .isEqualTo(2);
    assertThat(calls.summarize("secs", ann.and(Where.atMost("start", 4))))
        .isEqualTo(new Summary(3, 70L, 10, 40));
  }

  static Stream<Arguments> badRows() {
    return Stream.of(
        Arguments.of(Map.of("caller", "ann"), "key column 'start' has no value"),
        Arguments.of(call("ann", 1, "sec", 1), "unknown column 'sec'"),
        Arguments.of(
            call("ann", 1, "secs", "1"), "column 'secs': a String is no value of type int"),
        Arguments.of(call("ann", 1, "secs", 1.5), "a Double is no value"),
        Arguments.of(call("ann", 1, "secs", 1L << 40), "column 'secs'"),
        Arguments.of(call("ann", 1, "charge", new BigDecimal("0.125")), "column 'charge'"),
        Arguments.of(call("ann", 1, "tags", List.of("x")), "a String is no value of type binary"),
        Arguments.of(call("ann", 1, "secs", 1, "Secs", 2), "twice"));
  }

  @ParameterizedTest
  @MethodSource("badRows")
  void aValueThatDoesNotFitIsRefused(Map<String, Object> row, String message) throws IOException {
    assertThatThrownBy(() -> calls.put(List.of(call("bob", 1), row)))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
    assertThat(calls.count(Where.ALWAYS)).isZero();
  }

  @Test
  void aRawPutCannotBreakTypedQueries() throws IOException {
    byte[] key = calls.key("ann", 1);
    assertThatThrownBy(() -> table.put(new Put("k").add("d", "secs", new byte[4])))
        .hasMessageContaining("does not fit the key");
    assertThatThrownBy(() -> table.increment(new Increment(key).add("d", "secs", 1)))
        .hasMessageContaining("the cell has 8 bytes, but int takes 4");
    assertThatThrownBy(() -> table.put(new Put(key).add("d", "sex", new byte[4])))
        .hasMessageContaining("unknown column 'd:sex'");
    Put badBelow =
        new Put(key).add("d", "secs", new byte[4]).add("d", Tables.bytes("secs"), 1, new byte[3]);
    assertThatThrownBy(() -> table.put(badBelow)).hasMessageContaining("the cell has 3 bytes");
    table.put(new Put(key).add("d", "secs", new byte[] {0, 0, 0, 7}));
    assertThat(calls.decode(table.get(new Get(key))).orElseThrow().get("secs")).isEqualTo(7);
  }

  @Test
  void anObserverCanDecodeAPut() {
    Put put = (Put) calls.mutations(call("ann", 1, "secs", 5)).get(0);
    assertThat(TypedTable.decode(CALLS, put))
        .hasToString("{caller=ann, start=1, secs=5, charge=null, tags=null}");
  }

  @Test
  void aComparisonWithNullPointsToIsNull() {
    List<Where> tests =
        List.of(
            Where.equal("secs", null),
            Where.in("secs", Arrays.asList(1, null)),
            Where.less("secs", null));
    for (Where where : tests) {
      assertThatThrownBy(() -> calls.count(where))
          .isInstanceOf(UsageException.class)
          .hasMessage("column 'secs' cannot be compared with null: use isNull");
    }
  }

  @Test
  void theSumOfOneNumberHasTheClassOfAnyOtherSum() {
    assertThat(Summary.of(5).sum()).isEqualTo(5L);
    assertThat(Summary.of(0.5f).sum()).isEqualTo(0.5d);
  }

  @Test
  void aMappingReadsAndWritesTheCellsOfARawTable() throws IOException {
    try (Table raw = Tables.open(Tables.create(folder))) {
      assertThatThrownBy(raw::typed).hasMessageContaining("give a mapping");
      TypedTable mapped = raw.typed(Mappings.parse("id STRING :key, n INT f:n#s"));
      mapped.put(Map.of("id", "a", "n", 12));
      assertThat(show(raw)).containsExactly("a{f:n=12}");
      assertThat(mapped.get("a").orElseThrow().toMap()).isEqualTo(Map.of("id", "a", "n", 12));
    }
  }

  @Test
  void aMappingFindsItsColumnsAmongOthersAndDecodesOnlyThoseThatAreAskedFor() throws IOException {
    String other = Tables.create(folder, Family.named("e"), Family.named("f"), Family.named("g"));
    try (Table raw = Tables.open(other)) {
      Put put = new Put("a").add("f", "a", "unmapped");
      for (String qualifier : List.of("", "a", "a-long-qualifier", "a-long-qualifier-too", "z")) {
        put.add("e", qualifier, "e" + qualifier).add("g", qualifier, "g");
      }
      raw.put(put);
      TypedTable mapped =
          raw.typed(
              Mappings.parse(
                  "id STRING :key, z STRING g:z, again BINARY g:z, absent STRING g:b,"
                      + " too STRING e:a-long-qualifier-too, bad INT e:a"));

      TypedScan sound =
          TypedScan.where(Where.equal("z", "g")).select("too", "again", "absent", "id");
      try (Rows<TypedRow> rows = mapped.scan(sound)) {
        assertThat(rows.next())
            .hasToString("{too=ea-long-qualifier-too, again=g, absent=null, id=a}");
      }
      assertThatThrownBy(() -> mapped.get("a")).hasMessageContaining("column 'bad'");
    }
  }
}
