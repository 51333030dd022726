package io.cairn.cli;

import static io.cairn.cli.Outcome.cairn;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadCommandsTest {
  private static final String SCHEMA =
      "site string, n int, note string, price decimal(8,2), ratio double, seen timestamp, x binary";
  private static final String ROWS =
      """
      site,n,note,price,ratio,seen,x
      @home,-5,"",-1.50,NaN,1969-12-31T23:59:59.999999Z,\\x00\\xFF
      @home,3,,,,,
      東京,-1,"a,""b""
      \033[2J",0.00,1.0E-9,2024-03-10T00:00:00Z,""
      """;

  @TempDir static Path folder;
  private static Path typed;
  private static Path versioned;

  @BeforeAll
  static void loadTables() throws IOException {
    typed = load("typed", ROWS, "--schema", SCHEMA, "--key", "site, n", "--splits", "a");
    versioned = folder.resolve("versioned");
    cairn("create", versioned, "--schema", "id string, v string", "--key", "id", "--versions", 3)
        .result();
    load("versioned", "id,v\na,old\nb,only\n", "--timestamp", "10");
    load("versioned", "id,v\na,new\n", "--timestamp", "20");
  }

  private static Path load(String name, String csv, String... options) throws IOException {
    Path input = Files.writeString(Files.createTempFile(folder, name, ".csv"), csv);
    Path table = folder.resolve(name);
    cairn(Stream.concat(Stream.of("import", input, table), Stream.of(options)).toArray()).result();
    return table;
  }

  @Test
  void csvIsImportedBackAsTheSameTable() throws IOException {
    String csv = cairn("scan", typed, "--format", "csv").result();
    Path copy = load("copy", csv, "--schema", SCHEMA, "--key", "site, n");

    assertThat(csv).isEqualTo(ROWS);
    assertThat(cairn("scan", copy, "--format", "jsonl").lines())
        .isEqualTo(cairn("scan", typed, "--format", "jsonl").lines());
  }

  /** A limit, which is never reached here, makes a scan keep to one thread. */
  @Test
  void aLongScanPrintsItsPartsInOrder() throws IOException {
    String rows =
        IntStream.range(0, 3000)
            .mapToObj(row -> row + "," + "é".repeat(row % 700) + "\n")
            .collect(Collectors.joining("", "k,v\n", ""));
    Path table = load("long", rows, "--key", "k", "--regions", "2", "--compression", "none");
    for (String format : List.of("csv", "jsonl", "cells")) {
      assertThat(cairn("scan", table, "--format", format).result())
          .isEqualTo(cairn("scan", table, "--format", format, "--limit", "3001").result());
    }
  }

  @Test
  void jsonlHasEveryColumn() {
    assertThat(cairn("scan", typed, "--format", "jsonl", "--limit", 2).result().replace('"', '\''))
        .isEqualTo(
            """
            {'site':'@home','n':-5,'note':'','price':'-1.50','ratio':'NaN',\
            'seen':'1969-12-31T23:59:59.999999Z','x':'\\\\x00\\\\xFF'}
            {'site':'@home','n':3,'note':null,'price':null,'ratio':null,'seen':null,'x':null}
            """);
  }

  @Test
  void aTableIsAlignedAndHarmlessOnATerminal() {
    assertThat(cairn("scan", typed, "--columns", "site,price,note").lines())
        .containsExactly(
            "site   price  note",
            "-----  -----  ----------------",
            "@home  -1.50",
            "@home   NULL  NULL",
            "東京    0.00  a,\"b\"\\x0A\\x1B[2J");
  }

  @Test
  void getTakesATypedValueForEachKeyColumn() {
    assertThat(cairn("get", typed, "@home", -5, "--format", "csv", "--columns", "price").lines())
        .containsExactly("price", "-1.50");
    assertThat(cairn("get", typed, "@home").error(2)).contains("(site, n) takes 2 values");
    assertThat(cairn("get", typed, "@home", "five").error(2)).contains("'n'", "'five'");
  }

  @Test
  void anAbsentRowIsNoFailure() {
    Outcome outcome = cairn("get", typed, "@home", 4, "--format", "jsonl");

    assertThat(outcome.result()).isEmpty();
    assertThat(outcome.err()).contains("no row");
  }

  @Test
  void boundsAreKeyValuesOrKeyBytes() {
    assertThat(numbers("--start", "@home,-4")).containsExactly("3", "-1");
    assertThat(numbers("--stop", "東京")).containsExactly("-5", "3");
    assertThat(numbers("--start", "\\x80")).containsExactly("-1");
    assertThat(numbers("--limit", "0")).isEmpty();
    assertThat(cairn("scan", typed, "--start", "b", "--stop", "a").error(2)).contains("--start");
  }

  private static List<String> numbers(String option, String value) {
    List<String> lines =
        cairn("scan", typed, option, value, "--columns", "n", "--format", "csv").lines();
    return lines.subList(1, lines.size());
  }

  @Test
  void versionsAreShownAsCellsAndTheLimitCountsRows() {
    assertThat(
            cairn("scan", versioned, "--all-versions", "--format", "cells", "--limit", 1).lines())
        .containsExactly("a\td:v\t20\tPut\tnew", "a\td:v\t10\tPut\told");
    assertThat(cairn("get", versioned, "a", "--versions", 2, "--format", "csv").lines())
        .containsExactly("row,family,qualifier,timestamp,value", "a,d,v,20,new", "a,d,v,10,old");
  }

  @Test
  void earlierTimesAndCommitsCanBeRead() {
    assertThat(cairn("get", versioned, "a", "--max-stamp", 20).result()).contains("old");
    assertThat(cairn("get", versioned, "a", "--timestamp", 20).result()).contains("new");
    assertThat(cairn("scan", versioned, "--min-stamp", 11).result()).doesNotContain("only");
    assertThat(cairn("get", versioned, "a", "--version", 2).result()).contains("old");
    assertThat(cairn("scan", versioned, "--version", 9).error(1)).contains("versions 1 to 3");
  }

  @Test
  void aMappingOverridesTheSchema() {
    String mapping = "k STRING :key, all MAP<STRING,STRING> d:";

    assertThat(cairn("get", versioned, "b", "--mapping", mapping, "--format", "jsonl").lines())
        .containsExactly("{\"k\":\"b\",\"all\":{\"v\":\"only\"}}");
    assertThat(cairn("scan", versioned, "--mapping", "k STRING :key, v INT d:v").error(1))
        .contains("'v'", "3 bytes");
  }

  @Test
  void historyListsEveryCommit() {
    assertThat(cairn("history", versioned, "--format", "csv").lines())
        .map(line -> line.replaceAll("^(.*?),.*?,(.*?),(.*?),.*", "$1 $2 $3"))
        .containsExactly("version operation added_rows", "1 create 0", "2 append 2", "3 append 1");
  }

  @Test
  void createRefusesATableThatExists() {
    assertThat(cairn("create", typed, "--schema", "id int", "--key", "id").error(1))
        .contains("already exists");
  }

  @Test
  void describeShowsSchemaAndRegions() {
    assertThat(cairn("describe", typed).result())
        .contains("2 regions, 2 files", "key: site, n", "decimal(8,2)", "FAST_DIFF", "█")
        .doesNotContain("--mapping");
  }

  @Test
  void hfileShowsOneFile() throws IOException {
    Path table = load("single", "id,v\nk,é\n", "--key", "id", "--timestamp", "7");
    Path file;
    try (Stream<Path> files = Files.list(table.resolve("data/d"))) {
      file = files.findFirst().orElseThrow();
    }

    assertThat(cairn("hfile", file).result()).contains("1 cell", "LZ4", "7 to 7");
    assertThat(cairn("hfile", file, "--cells").lines())
        .containsExactly("k\td:v\t7\tPut\t\\xC3\\xA9");
    Files.writeString(file, "no HFile");
    assertThat(cairn("hfile", file).error(1)).contains(file.toString());
  }

  @Test
  void aClosedPipeIsQuietButAFullDiskIsNot() {
    assertThat(scanInto("Broken pipe")).isEqualTo(new Outcome(0, "", ""));
    assertThat(scanInto("No space left on device").error(1)).contains("No space left");
  }

  private static Outcome scanInto(String failure) {
    return Outcome.failingOutput(failure, "", "scan", typed, "--format", "csv");
  }

  @Test
  void aClosedPipeIsAFailureIfItCutsAScriptShort(@TempDir Path lake) {
    assertThat(Outcome.failingOutput("Broken pipe", "list", "shell", lake))
        .isEqualTo(new Outcome(0, "", ""));
    String script = "create 't', 'f'; put 't', 'r', 'f:q', '%s'".formatted("x".repeat(100_000));
    Outcome.withInput(script, "shell", lake).result();
    assertThat(
            Outcome.failingOutput("Broken pipe", "scan 't'; truncate 't'", "shell", lake).error(1))
        .contains("line 1: cannot write the output");
  }
}
