package io.cairn.plan;

import static io.cairn.table.TestTable.CELLS;
import static io.cairn.table.TestTable.CONF;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.error.UsageException;
import io.cairn.hfile.HFileOptions;
import io.cairn.scan.TestCell;
import io.cairn.schema.CellAddress;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueFormat;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchReaderTest {
  private static final TableDescriptor TWO_FAMILIES =
      new TableDescriptor(null, List.of(Family.named("e"), Family.named("d")));

  private TestTable table;

  @BeforeEach
  void makeTable(@TempDir Path folder) throws IOException {
    table = new TestTable(folder);
  }

  private static Projection mapped(String columns) {
    return Projection.of(Mappings.parse("k STRING :key, " + columns));
  }

  private List<String> rows(Projection projection) throws IOException {
    return Batches.rows(table.source(), projection);
  }

  private List<Integer> batchSizes(Projection projection) throws IOException {
    List<Integer> sizes = new ArrayList<>();
    ScanSplit whole = ScanPlan.of(table.source(), ScanSpec.all(), projection).whole();
    try (BatchReader reader = whole.openBatches(CONF)) {
      while (reader.next()) {
        sizes.add(reader.batch().size());
      }
      assertThat(reader.next()).isFalse();
    }
    return sizes;
  }

  @Test
  void aRowNeverVanishesForLackOfTheChosenColumns() throws IOException {
    table.append(
        TWO_FAMILIES,
        table.file("r1/g@1= r2/h@1=1 r3/g@1=x r5/g@2!DeleteColumn r5/g@1=gone"),
        table.file("r3/e:z@1=y r4/e:z@1=only"));
    Projection all = mapped("g STRING d:g");

    assertThat(rows(all)).containsExactly("r1 ", "r2 null", "r3 x", "r4 null");
    assertThat(rows(all.select(List.of("g")))).containsExactly("", "null", "x", "null");
    assertThat(rows(all.select(List.of()))).hasSize(4);
  }

  @Test
  void aColumnIsChosenOnlyOnce() {
    assertThatThrownBy(() -> Projection.CELLS.select(List.of("row", "value", "row")))
        .isInstanceOf(UsageException.class)
        .hasMessage("column 'row' is chosen twice");
  }

  @Test
  void anyChoiceOfColumnsGetsItsOwnCells() throws IOException {
    List<String> qualifiers =
        List.of(
            "",
            "a",
            "a\\x00",
            "b",
            "customer",
            "customer_id",
            "customer_name",
            "z",
            "\\xFF".repeat(8));
    Random random = new Random(1);
    Map<String, Map<String, String>> model = new TreeMap<>();
    for (int file = 0; file < 6; file++) {
      String family = file % 2 == 0 ? "d" : "e";
      StringBuilder cells = new StringBuilder();
      for (int row = 10; row < 70; row++) {
        for (int i = 0; i < qualifiers.size(); i++) {
          if (random.nextInt(1 + row % 12) == 0) {
            String value = file + "." + i;
            cells.append(" r%d/%s:%s@1=%s".formatted(row, family, qualifiers.get(i), value));
            model.computeIfAbsent("r" + row, key -> new TreeMap<>()).put(family + i, value);
          }
        }
      }
      table.append(TWO_FAMILIES, table.file(cells.toString()));
    }
    List<Column> columns = new ArrayList<>(List.of(Column.of("k", ColumnType.STRING)));
    List<String> names = new ArrayList<>();
    for (String family : List.of("d", "e")) {
      for (int i = 0; i < 2 * qualifiers.size(); i++) {
        // Each cell is read by two columns.
        String name = family + i / 2 + (i % 2 == 0 ? "" : "_again");
        CellAddress cell =
            new CellAddress(
                ByteString.utf8(family),
                BinaryText.parse(qualifiers.get(i / 2)),
                ValueFormat.CAIRN);
        columns.add(new Column(name, ColumnType.STRING, cell));
        names.add(name);
      }
    }

    for (int round = 0; round < 100; round++) {
      Collections.shuffle(names, random);
      List<String> chosen = names.subList(0, random.nextInt(names.size() / (1 + round % 5)));
      assertThat(rows(Projection.of(Schema.of(columns, "k")).select(chosen)))
          .as(chosen.toString())
          .isEqualTo(
              model.values().stream()
                  .map(
                      row ->
                          chosen.stream()
                              .map(name -> row.get(name.replace("_again", "")))
                              .collect(Collectors.joining(" ")))
                  .toList());
    }
  }

  @Test
  void onePartOfACompositeKeyCanBeChosen() throws IOException {
    Schema schema = Schema.parse("a string, b string, v string", "a, b");
    table.append(TableDescriptor.of(schema), table.file("a\\x00bc/v@1=1 ab\\x00c/v@1=2"));

    assertThat(rows(Projection.of(schema).select(List.of("v", "b"))))
        .containsExactly("1 bc", "2 c");
  }

  @Test
  void nullClearsAColumnAndPresenceKeepsTheRowButNeverShows() throws IOException {
    Schema schema = Schema.parse("k string, a string, b string", "k");
    TableDescriptor typed = TableDescriptor.of(schema);
    table.append(typed, table.file("r1/a@1=x r2/\\x00row@1= r3/a@1=x", "a", "b"));
    table.append(typed, table.file("r1/b@2=y r3/\\x00row@2=", "a", "b"));

    assertThat(rows(Projection.of(schema)))
        .containsExactly("r1 null y", "r2 null null", "r3 null null");
    assertThat(table.scan()).isEqualTo("r1/b@2=y");
    assertThat(rows(Projection.CELLS)).containsExactly("r1 d b 2 y");
    assertThat(rows(mapped("m MAP<STRING,STRING> d:")))
        .containsExactly("r1 {b=y}", "r2 {}", "r3 {}");
  }

  @Test
  void elsewhereThePresenceQualifierIsACellLikeAnyOther() throws IOException {
    table.append(CELLS, table.file("r/\\x00row@1="));

    assertThat(table.scan()).isEqualTo("r/\\x00row@1=");
  }

  @Test
  void aMapTakesTheCellsThatNoColumnNames() throws IOException {
    table.append(
        TWO_FAMILIES,
        table.file("r1/a@1=1 r1/name@1=Ann r1/z@1=26 r3/b@1="),
        table.file("r2/e:\\x00\\x00\\x00\\x07@1=seven"));
    Projection all = mapped("name STRING d:name, m MAP<STRING,INT> d:#s, n MAP<INT,STRING> e:");

    assertThat(rows(all))
        .containsExactly("r1 Ann {a=1, z=26} {}", "r2 null {} {7=seven}", "r3 null {b=null} {}");
    assertThat(rows(all.select(List.of("m")))).containsExactly("{a=1, z=26}", "{}", "{b=null}");
  }

  @Test
  void aBadValueNamesItsRowAndColumnUnlessNobodyReadsIt() throws IOException {
    table.append(CELLS, table.file("r1/n@1=1234"));

    assertThatThrownBy(() -> rows(mapped("amount BIGINT d:n")))
        .hasMessage(
            "row 'r1', column 'amount' (cell 'd:n'): the cell has 4 bytes, but bigint takes 8");
    assertThatThrownBy(() -> rows(mapped("m MAP<STRING,BIGINT> d:")))
        .hasMessageContainingAll("'r1'", "'m'", "'d:n'");
    assertThatThrownBy(() -> rows(Projection.of(Mappings.parse("k INT :key"))))
        .hasMessageContaining("row 'r1' does not fit the key");
    assertThat(rows(mapped("amount BIGINT d:n#s"))).containsExactly("r1 1234");
    assertThat(rows(mapped("amount BIGINT d:n").select(List.of("k")))).containsExactly("r1");
  }

  @Test
  void aProjectionMustFitItsSource() throws IOException {
    table.append(CELLS);

    assertThatThrownBy(() -> rows(mapped("v INT dd:v"))).hasMessageContaining("did you mean 'd'");
    assertThatThrownBy(
            () -> ScanPlan.of(table.source(), ScanSpec.all().withVersions(2), mapped("v INT d:v")))
        .isInstanceOf(UsageException.class);
    assertThat(batchSizes(mapped("v INT d:v"))).isEmpty();
  }

  @Test
  void aRowOfAHundredThousandQualifiersIsReadWhole() throws IOException {
    List<Cell> cells = new ArrayList<>();
    IntStream.range(100_000, 200_000).forEach(i -> cells.add(TestCell.parse("r1/" + i + "@1=v")));
    cells.add(TestCell.parse("r2/other@1=w"));
    table.append(CELLS, table.file(cells, HFileOptions.DEFAULT));

    assertThat(batchSizes(Projection.CELLS)).allMatch(size -> size <= 4096);
    assertThat(rows(Projection.CELLS.select(List.of("qualifier", "row"))))
        .hasSize(100_001)
        .endsWith("199999 r1", "other r2");
    List<String> maps = rows(mapped("m MAP<STRING,STRING> d:"));
    assertThat(maps.get(0).split(",")).hasSize(100_000).endsWith(" 199999=v}");
    assertThat(maps.get(1)).isEqualTo("r2 {other=w}");
  }

  @Test
  void largeValuesMakeSmallBatches() throws IOException {
    List<Cell> cells = TestCell.parseAll("a/v@1= b/v@1= c/v@1= d/v@1= e/v@1=");
    cells.forEach(cell -> cell.value().set(ByteString.wrap(new byte[3 << 20]).view()));
    table.append(CELLS, table.file(cells, HFileOptions.DEFAULT));

    assertThat(batchSizes(Projection.CELLS)).containsExactly(2, 2, 1);
    assertThat(batchSizes(mapped("v BINARY d:v"))).containsExactly(2, 2, 1);
    assertThat(batchSizes(mapped("v BINARY d:v").select(List.of("k")))).containsExactly(5);
  }
}
