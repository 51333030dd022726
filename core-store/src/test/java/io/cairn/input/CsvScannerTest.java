package io.cairn.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.cairn.cell.ByteView;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CsvScannerTest {
  private static final String BROKEN = "broken";
  private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r", "\n\n");
  private static final List<String> FIELDS =
      List.of(
          "",
          "a",
          "1234567",
          "12345678",
          "é",
          "a\"",
          "a\"\"b",
          " \"a\"",
          "\"\"",
          "\"a b\"",
          "\"a,b\"",
          "\",\"",
          "\"\"\"\"",
          "\"a\nb\"",
          "\"\r\"",
          "\"a\r\n\r\nb\"",
          "x".repeat(700));
  private static final List<String> FAULTS = List.of("\"", "\"a\"b", "\"a\"\"");

  @Test
  void readsPlainLinesAndOthersAsFastCsvAloneDoes() throws IOException {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      StringBuilder text = new StringBuilder();
      for (int line = random.nextInt(300); line >= 0; line--) {
        text.append(random.nextBoolean() ? "key" : "\"key\"");
        for (int field = random.nextInt(4); field > 0; field--) {
          text.append(',').append(pick(random.nextInt(600) == 0 ? FAULTS : FIELDS, random));
        }
        text.append(line == 0 && random.nextBoolean() ? "" : pick(LINE_ENDS, random));
      }

      assertThat(scanned(text.toString())).as("seed %d", seed).isEqualTo(parsed(text.toString()));
    }
  }

  @Test
  void findsALineEndWhereverABufferEnds() throws IOException {
    for (int length = 8180; length < 8200; length++) {
      for (String end : LINE_ENDS) {
        String text = "x".repeat(length) + end + "y".repeat(40 * length) + end + ",z";
        List<String> lines = new ArrayList<>();
        try (LineScanner scanner =
            new LineScanner(new ByteArrayInputStream(text.getBytes(UTF_8)), (byte) ',')) {
          while (scanner.next()) {
            lines.add(scanner.line(new ByteView()).toUtf8());
          }
        }

        assertThat(lines).isEqualTo(text.lines().toList());
      }
    }
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> scanned(String text) throws IOException {
    List<String> records = new ArrayList<>();
    try (CsvScanner scanner =
        new CsvScanner(new ByteArrayInputStream(text.getBytes(UTF_8)), new Separator(',', false))) {
      while (scanner.next()) {
        List<String> fields =
            IntStream.range(0, scanner.count()).mapToObj(i -> scanner.field(i).toUtf8()).toList();
        records.add(scanner.line() + ": " + String.join("|", fields));
      }
    } catch (BrokenInputException e) {
      records.add(BROKEN);
    }
    return records;
  }

  private static List<String> parsed(String text) throws IOException {
    List<String> records = new ArrayList<>();
    try (CsvReader<CsvRecord> reader =
        CsvReader.builder()
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .ofCsvRecord(text)) {
      for (CsvRecord record : reader) {
        records.add(record.getStartingLineNumber() + ": " + String.join("|", record.getFields()));
      }
    } catch (CsvParseException e) {
      records.add(BROKEN);
    }
    return records;
  }
}
