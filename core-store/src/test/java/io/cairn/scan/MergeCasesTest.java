package io.cairn.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.scan.Retention.KeepDeleted;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class MergeCasesTest {
  private static final long NOW = 100_000;

  /** One line of a case. */
  private record Line(String verb, Map<String, String> settings, List<Cell> cells) {
    static Line parse(String text) {
      String[] words = text.split(" +");
      Line line = new Line(words[0], new HashMap<>(), new ArrayList<>());
      for (String word : Arrays.asList(words).subList(1, words.length)) {
        if (word.contains("@")) {
          line.cells.add(TestCell.parse(word));
        } else {
          line.settings.put(word.split("=")[0], word.substring(word.indexOf('=') + 1));
        }
      }
      return line;
    }

    OptionalLong number(String name) {
      return Stream.ofNullable(settings.get(name)).mapToLong(Long::parseLong).findFirst();
    }
  }

  @TestFactory
  Stream<DynamicTest> cases() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("merge-cases.txt")) {
      return Arrays.stream(new String(in.readAllBytes(), UTF_8).split("\n\n"))
          .filter(block -> !block.startsWith("#"))
          .map(block -> block.lines().toList())
          .map(lines -> DynamicTest.dynamicTest(lines.get(0), () -> check(lines)));
    }
  }

  private static void check(List<String> text) throws IOException {
    Retention retention = Retention.DEFAULT;
    Line read = Line.parse("read");
    List<ListInput> files = new ArrayList<>();
    List<String> expected = null;
    for (Line line : text.stream().skip(1).map(Line::parse).toList()) {
      switch (line.verb()) {
        case "family" -> retention = retention(line);
        case "read" -> read = line;
        case "file" -> files.add(new ListInput(line.cells(), layer(line, files.size())));
        case "gives" -> expected = line.cells().stream().map(TestCell::format).toList();
        default -> throw new IllegalArgumentException(line.verb());
      }
    }
    ReadRules rules =
        new ReadRules(
            retention,
            (int) read.number("versions").orElse(Integer.MAX_VALUE),
            TimeRange.halfOpen(
                read.number("from").orElse(0), read.number("to").orElse(Long.MAX_VALUE)),
            NOW);

    assertThat(TestCell.drain(ListInput.scan(files, rules, MobFiles.NONE)))
        .as(text.get(0))
        .isEqualTo(expected);
  }

  private static Retention retention(Line line) {
    return new Retention(
        (int) line.number("versions").orElse(1),
        (int) line.number("min-versions").orElse(0),
        (int) line.number("ttl").orElse(Retention.FOREVER),
        line.settings().containsKey("keep-deleted") ? KeepDeleted.TRUE : KeepDeleted.FALSE);
  }

  private static Layer layer(Line line, int rank) {
    return new Layer(
        Precedence.ofRank(rank),
        line.number("sequence"),
        line.number("stamp"),
        Stream.ofNullable(line.settings().get("replaces"))
            .flatMap(names -> Arrays.stream(names.split(",")))
            .map(ByteString::utf8)
            .toList(),
        false);
  }
}
