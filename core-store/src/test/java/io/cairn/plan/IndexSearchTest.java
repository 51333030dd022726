package io.cairn.plan;

import static io.cairn.plan.IndexedTable.ROWS;
import static io.cairn.plan.IndexedTable.is;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRanges;
import io.cairn.scan.TimeRange;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Condition;
import io.cairn.schema.Condition.Comparison;
import io.cairn.schema.Condition.Operator;
import io.cairn.schema.KeySelection;
import io.cairn.schema.RandomConditions;
import io.cairn.schema.RandomRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexSearchTest {
  @TempDir Path folder;
  private IndexedTable table;

  @Test
  void aValueOrARangeReadsLittleMoreThanItsRows() throws IOException {
    table = IndexedTable.ofNumbers(folder, "v, w");
    assertThat(table.find(is(1, 7))).containsExactly("7", "1007", "2007", "3007");
    assertThat(table.counts.candidates()).isEqualTo(4);
    assertThat(table.counts.blocks()).isLessThan(10);
    assertThat(table.find(new Comparison(1, Operator.GREATER, 997))).hasSize(8);
    assertThat(table.counts.candidates()).isEqualTo(8);
    assertThat(table.find(is(1, 5000))).isEmpty();
    assertThat(table.counts.blocks()).isLessThan(3);
  }

  @Test
  void andTakesTheBetterIndexAndOrTakesBoth() throws IOException {
    table = IndexedTable.ofNumbers(folder, "v, w");
    assertThat(table.find(new Condition.And(List.of(is(1, 7, 9), is(2, 1007)))))
        .containsExactly("1007");
    assertThat(table.counts.candidates()).isEqualTo(1);
    assertThat(table.find(new Condition.Or(List.of(is(1, 8), is(2, 9))))).hasSize(5);
    assertThat(table.counts.candidates()).isEqualTo(5);
  }

  @Test
  void aCommonValueOrAShortKeyRangeIsScanned() throws IOException {
    table = IndexedTable.ofNumbers(folder, "v, w");
    assertThat(table.find(is(2, -1))).hasSize(ROWS / 2);
    assertThat(table.counts.candidates()).isZero();
    KeyRanges few = KeySelection.of(table.schema, new Comparison(0, Operator.LESS, 50)).ranges();
    assertThat(table.find(ScanSpec.all().withKeys(few), is(1, 7))).containsExactly("7");
    assertThat(table.counts.candidates()).isZero();
  }

  @Test
  void staleEntriesGiveNoRowAndFilesWithoutASidecarAreScanned() throws IOException {
    table = IndexedTable.ofNumbers(folder, "v, w");
    table.add(7, "v", 2, 8);
    table.add(1007, "v", 2, null);
    table.commit(true);
    table.add(2007, "w", 3, 0);
    table.add(5, "v", 3, 7);
    table.commit(false, "v");
    assertThat(table.find(is(1, 7))).containsExactly("5", "3007");
    assertThat(table.counts.candidates()).isEqualTo(5);
    assertThat(
            ScanPlan.of(table.files.source(), ScanSpec.all(), Projection.of(table.schema), is(1, 7))
                .indexes())
        .containsExactly("v (2 of 3 files)");
  }

  @Test
  void longValuesAreToldApartByTheTable() throws IOException {
    table = new IndexedTable(folder, "id int, v string, w int", "v");
    List<String> values = new ArrayList<>();
    for (int length : List.of(62, 63, 64, 125, 126, 127, 128, 40_000)) {
      Stream.of("x", "\0").forEach(it -> values.add(it.repeat(length) + "a"));
      Stream.of("x", "\0").forEach(it -> values.add(it.repeat(length)));
    }
    for (int id = 0; id < ROWS; id++) {
      table.add(id, id < values.size() ? "v" : "w", 1, id < values.size() ? values.get(id) : id);
    }
    table.commit(true);
    for (String value : values) {
      assertThat(table.find(is(1, value))).hasSize(1);
      assertThat(table.counts.candidates()).isPositive();
      table.find(new Condition.StartsWith(1, ByteString.utf8(value)));
      for (Operator operator : Operator.values()) {
        table.find(new Comparison(1, operator, value));
      }
    }
  }

  @Test
  void aBadCellFailsTheQueryAsInAScan() throws IOException {
    table = IndexedTable.ofNumbers(folder, "v, w");
    table.add(3, "v", 2, 0).value().set(ByteString.utf8("x").view());
    table.commit(true);
    assertThatThrownBy(() -> table.find(is(1, 7))).hasMessageContaining("row '3', column 'v'");
  }

  @Test
  void aDamagedSidecarIsAnErrorThatNamesIt() throws IOException {
    table = IndexedTable.ofNumbers(folder, "v, w");
    String name = table.files.log.latest().slices().get(0).file().sidecars().get(0).name();
    Path file = folder.resolve("data/d/" + name);
    byte[] bytes = Files.readAllBytes(file);
    bytes[50] ^= 1;
    Files.write(file, bytes);
    assertThatThrownBy(() -> table.find(is(1, 7))).hasMessageContainingAll(name, "checksum");
    Files.write(file, Arrays.copyOf(bytes, 100));
    assertThatThrownBy(() -> table.find(is(1, 7)))
        .hasMessageContainingAll(name, "it has 100 bytes");
  }

  @Test
  void randomFiltersOnRandomHistoriesGiveWhatAScanGives() throws IOException {
    int narrowed = 0;
    int seeds = Integer.getInteger("seeds", RandomRows.TYPES.size());
    for (int seed = 0; seed < seeds; seed++) {
      RandomRows random = new RandomRows(seed);
      writeHistory(seed, random);
      for (int query = 0; query < 15; query++) {
        TimeRange times = random.below(4) == 0 ? TimeRange.halfOpen(0, 3) : TimeRange.ALL;
        table.find(
            ScanSpec.all().withTimes(times),
            RandomConditions.of(table.schema, random, random.below(3)));
        narrowed += table.counts.candidates() > 0 ? 1 : 0;
      }
    }
    assertThat(narrowed).isGreaterThan(3 * seeds);
  }

  /** Few rows have a value in an indexed column, so that most filters find few. */
  private void writeHistory(int seed, RandomRows random) throws IOException {
    ColumnType type = RandomRows.TYPES.get(seed % RandomRows.TYPES.size());
    String ddl =
        "a %s, b %s family e, id int, c int".formatted(type, random.oneOf(RandomRows.TYPES));
    table = new IndexedTable(folder.resolve("t" + seed), ddl, random.below(4) == 0 ? "a" : "a, b");
    for (int id = 0; id < ROWS; id++) {
      table.add(id, "c", 0, id);
    }
    for (int write = 0; write < 4; write++) {
      for (int i = 0; i < 40; i++) {
        Column column = table.schema.column(random.below(2));
        Object value = random.below(6) == 0 ? null : random.value(column.type());
        table.add(random.below(40) * 100, column.name(), 1 + random.below(4), value);
      }
      table.commit(write == 0 || random.below(2) == 0, random.oneOf(List.of("", "a", "b")));
    }
  }
}
