package io.cairn.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.error.CorruptFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MergingScannerTest {
  private static final ReadRules RULES = new ReadRules(Retention.DEFAULT, 1, TimeRange.ALL, 100);
  private static final String MOB_TAGS = "\\x00\\x01\\x05\\x00\\x02\\x06t";

  private static Cell tagged(String cell, String tags) {
    Cell parsed = TestCell.parse(cell);
    parsed.tags().set(new ByteBuilder().put(parsed.tags()).put(BinaryText.parse(tags)).view());
    return parsed;
  }

  private static MergingScanner scan(MobFiles mobFiles, Cell... cells) {
    return ListInput.scan(List.of(new ListInput(List.of(cells))), RULES, mobFiles);
  }

  @ParameterizedTest
  @CsvSource({
    "01,cell ACLs",
    "02,visibility labels",
    "04,visibility labels",
    "07,visibility labels"
  })
  void restrictedCellsAreRefusedEvenIfTheyWouldNotShow(String type, String feature) {
    for (String cell : List.of("r/a@1=old", "r/a@1!Delete", "r/b@1=expired~1")) {
      MergingScanner scanner =
          scan(
              MobFiles.NONE, TestCell.parse("r/a@2=x"), tagged(cell, "\\x00\\x02\\x" + type + "x"));
      assertThatThrownBy(() -> TestCell.drain(scanner))
          .hasMessageContainingAll("the-file", feature, "'r'");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\x00", "\\x00\\x00\\x09", "\\x00\\x05\\x09x", "\\x00\\x02\\x08x"})
  void malformedTagsNameTheFile(String tags) {
    assertThatThrownBy(() -> TestCell.drain(scan(MobFiles.NONE, tagged("r/a@1=x", tags))))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContaining("the-file");
  }

  @Test
  void onlyVisiblePointersAreResolvedAndOtherTagsStay() throws IOException {
    List<String> asked = new ArrayList<>();
    MobFiles mobFiles =
        pointer -> {
          asked.add(pointer.value().toUtf8());
          return ByteString.utf8("the value").view();
        };
    try (MergingScanner scanner =
        scan(mobFiles, tagged("r/a@2=new~500", MOB_TAGS), tagged("r/a@1=old", MOB_TAGS))) {
      assertThat(scanner.next()).isTrue();
      Cell cell = scanner.resolved();
      assertThat(TestCell.format(cell)).isEqualTo("r/a@2=the value");
      assertThat(cell.tags().copy()).isEqualTo(Tags.putTtl(new ByteBuilder(), 500).copy());
      assertThat(scanner.next()).isFalse();
    }
    assertThat(asked).containsExactly("new");
  }

  @Test
  void aPointerIsNeverAValue() throws IOException {
    try (MergingScanner scanner = scan(MobFiles.NONE, tagged("r/a@1=pointer", MOB_TAGS))) {
      assertThat(scanner.next()).isTrue();
      assertThatThrownBy(scanner::resolved).hasMessageContaining("MOB");
    }
  }

  @Test
  void inputsThatAreApartAreOpenOneAtATime() throws IOException {
    List<ListInput> inputs =
        Stream.of("e/a@1=x f/a@1=x", "a/a@1=x b/a@1=x", "c/a@1=x d/a@1=x")
            .map(cells -> new ListInput(TestCell.parseAll(cells)))
            .toList();
    try (MergingScanner scanner = ListInput.scan(inputs, RULES, MobFiles.NONE)) {
      for (String row : List.of("a", "b", "c", "d", "e")) {
        assertThat(scanner.next()).isTrue();
        assertThat(scanner.cell().row()).hasToString(row);
        assertThat(inputs).filteredOn(input -> input.isOpen).hasSize(1);
      }
    }
    assertThat(inputs).noneMatch(input -> input.isOpen);
  }

  @Test
  void equalRanksGoToTheSmallerFileThenTheLaterLoadThenTheGreaterName() {
    assertThat(
            List.of(
                new Precedence(1, 10, 9, "z"),
                new Precedence(2, 20, 9, "z"),
                new Precedence(2, 10, 1, "z"),
                new Precedence(2, 10, 2, "a"),
                new Precedence(2, 10, 2, "b")))
        .isSorted();
  }
}
