package io.cairn.mr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as people save them give the table of a clean file, or a message that names the flag. */
class CsvFormsTest extends CommandTest {
  private static final String CLEAN =
      "id,city,paid,day,sum\n007,Zürich,true,2024-03-01,1234.5\n008,\"a,b;c\",false,2024-12-31,2\n";
  private static final List<String> ROWS =
      List.of("007|Zürich|true|2024-03-01|1234.5", "008|a,b;c|false|2024-12-31|2.0");

  private static String separated(String separator) {
    return CLEAN.replace("a,b", "a~b").replace(",", separator).replace("a~b", "a,b");
  }

  static Stream<String> unambiguous() {
    return Stream.of(
        CLEAN,
        "\uFEFF" + CLEAN.replaceFirst("id", "\"id\""),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\n" + CLEAN.replace("\n", "\n\n,,,,\n  \n"),
        CLEAN.strip(),
        CLEAN.replace("\n", ",\n"),
        separated(";"),
        separated(", "),
        separated("\t"),
        "sep=|\n" + separated("|"),
        CLEAN.replace("true", "TRUE").replace("false", " False"),
        CLEAN.replace("true", "yes").replace("false", "No"),
        CLEAN.replace("2024-03-01", "2024/3/1").replace("2024-12-31", "\"Dec 31, 2024\""),
        CLEAN.replace("2024-03-01", "1-Mar-2024").replace("2024-12-31", "31 December 2024"),
        CLEAN.replace("1234.5", "\"1,234.50\""),
        CLEAN.replace("1234.5", "1.2345E+03"));
  }

  @ParameterizedTest
  @MethodSource("unambiguous")
  void giveTheSameTable(String csv) throws IOException {
    load(csv, "--key", "id").succeeded();
    assertThat(ddl()).isEqualTo("id string, city string, paid boolean, day date, sum double");
    assertThat(rows()).isEqualTo(ROWS);
  }

  private void needs(byte[] csv, String place, String flag, String value) throws IOException {
    Path file = write("in.csv", csv);
    run("import", file, table(), "--key", "id", "--overwrite").failed(1, place, flag);
    run("import", file, table(), "--key", "id", "--overwrite", flag, value).succeeded();
    assertThat(rows()).isEqualTo(ROWS);
  }

  @Test
  void ambiguousFormsNameTheFlagThatSettlesThem() throws IOException {
    String dates = CLEAN.replace("2024-03-01", "01/03/2024").replace("2024-12-31", "31/12/2024");
    needs(dates.getBytes(UTF_8), "'01/03/2024'", "--date-format", "d/M/yyyy");
    needs(
        separated(";").replace("1234.5", "1.234,5").getBytes(UTF_8),
        "'1.234,5'",
        "--decimal-mark",
        "comma");
    needs(("Sales\n\n" + CLEAN).getBytes(UTF_8), "line 1", "--skip-lines", "2");
    needs(("Sales,,,,\n" + CLEAN).getBytes(UTF_8), "line 1", "--skip-lines", "1");
    needs(CLEAN.getBytes(ISO_8859_1), "line 2: column 'city'", "--encoding", "windows-1252");
    needs(CLEAN.getBytes(UTF_16), "line 1", "--encoding", "UTF-16");
  }

  @Test
  void twoSeparatorsThatBothFitNeedAChoice() throws IOException {
    load("1;2,5\n2;3,5\n", "--no-header", "--key", "c1").failed(1, "--separator");
    run("import", write("in.tsv", "1\tSmith, John\n"), table(), "--no-header", "--key", "c1")
        .succeeded();
    load("2,Lee,\n", "--no-header").succeeded();
    assertThat(rows()).containsExactly("1|Smith, John", "2|Lee");
  }

  @Test
  void textInsideQuotesNeverWidensAColumn() throws IOException {
    StringBuilder csv = new StringBuilder("id,text\n");
    for (int i = 0; i < 200; i++) {
      csv.append(i + ",\"" + "Dear Bob, thanks\n".repeat(i % 2 == 0 ? 1 : 1000) + "from, Ann\"\n");
    }
    load(csv.toString(), "--key", "id").succeeded();
    assertThat(ddl()).isEqualTo("id bigint, text string");
  }

  @Test
  void nullsAndTimeZonesFollowTheirFlags() throws IOException {
    load(
            "k,s,at\na,NULL,2024-07-01 2:00 PM\nb,\"NULL\",NULL\n",
            "--key",
            "k",
            "--null-value",
            "NULL",
            "--time-zone",
            "Europe/Paris")
        .succeeded();
    assertThat(rows()).containsExactly("a|null|2024-07-01T12:00:00Z", "b|NULL|null");
  }

  @Test
  void aValueThatTheSampleMissedWidensItsColumn() throws IOException {
    StringBuilder csv = new StringBuilder("k,code,amount,rare\n");
    for (int i = 0; i < 200_000; i++) {
      boolean odd = i == 123_456;
      csv.append(i).append(odd ? ",007,0.5,3\n" : ",7,1,\n");
    }
    load(csv.toString(), "--key", "k").succeeded();
    assertThat(ddl()).isEqualTo("k bigint, code string, amount double, rare bigint");
    assertThat(rows()).hasSize(200_000).contains("123456|007|0.5|3", "0|7|1.0|null");
  }

  @Test
  void theTableNeverDependsOnWhereTheFileIsCut() throws IOException {
    Random random = new Random(7);
    String[] parts = {"a", ",", "\"", "\n", "\r\n", "\n1,x,y\n", "é"};
    StringBuilder csv = new StringBuilder("k,a,b\n");
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 3000; i++) {
      StringBuilder value = new StringBuilder("v");
      random.ints(random.nextInt(12), 0, parts.length).forEach(part -> value.append(parts[part]));
      // A field of CSV that outlasts what is looked at around a cut makes the guess go wrong.
      value.append(i % 1000 == 500 ? "\n1,x,y".repeat(20_000) : "");
      csv.append(i + ",\"" + value.toString().replace("\"", "\"\"") + "\",5'6\" tall\n");
      expected.add(i + "|" + value + "|5'6\" tall");
    }
    for (int bytes : List.of(30_011, 100_003)) {
      load(csv.toString(), "--key", "k", "--overwrite", pieceBytes(bytes)).succeeded();
      assertThat(rows()).isEqualTo(expected);
    }
  }
}
