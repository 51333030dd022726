package io.cairn.cli;

import static io.cairn.cli.Outcome.cairn;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportCommandTest {
  private static final String MAPPING =
      "id BIGINT :key, name STRING d:name, price DECIMAL(8,2) d:price, score DOUBLE d:score";

  @TempDir static Path tables;
  private static Path table;

  @TempDir Path folder;

  @BeforeAll
  static void loadTable() throws IOException {
    String rows =
        IntStream.range(-200, 200)
            .mapToObj(i -> i + ",n" + i + "," + i + ".25," + i + ".5\n")
            .collect(joining("", "id,name,price,score\n", ""));
    Path csv = Files.writeString(tables.resolve("in.csv"), rows);
    table = tables.resolve("t");
    String schema = "id bigint, name string, price decimal(8,2), score double";
    cairn("import", csv, table, "--key", "id", "--schema", schema).result();
  }

  @Test
  void parquetIsImportedBackAsTheSameTable() {
    Path out = folder.resolve("out");
    Path copy = folder.resolve("copy");

    assertThat(cairn("export", table, out, "--compression", "zstd").result()).contains("400 rows");
    cairn("import", out, copy, "--key", "id").result();

    assertThat(cairn("scan", copy).result()).isEqualTo(cairn("scan", table).result());
    assertThat(cairn("export", table, out).error(1)).contains("already exists");
    assertThat(cairn("export", table, out, "--overwrite").result()).contains("1 file");
  }

  @Test
  void whatCannotBeHonouredIsRefused() {
    Path out = folder.resolve("out");

    assertThat(cairn("export", table, out, "--regions", 2).error(2)).contains("--format hfiles");
    assertThat(cairn("export", table, table.resolve("x")).error(2)).contains("inside");
    assertThat(cairn("export", table, out, "--format", "hfiles").error(2)).contains("mapping");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void hfilesHoldTheMappingsKeysInEvenRegions() throws IOException {
    Path out = hfiles("--mapping", MAPPING, "--regions", "4");

    assertThat(cellCounts(out)).containsExactly(300, 300, 300, 300);
    assertThat(cairn("get", out, -5, "--mapping", MAPPING, "--format", "csv").lines())
        .containsExactly("id,name,price,score", "-5,n-5,-5.25,-5.5");
    assertThat(cairn("get", out, "\\xFF".repeat(7) + "\\xFB").result()).contains("n-5");
  }

  @Test
  void hfilesCanKeepCairnsKeys() throws IOException {
    assertThat(cellCounts(hfiles("--key-encoding", "cairn", "--regions", "2")))
        .containsExactly(600, 600);
  }

  @Test
  void describeProposesAMappingThatReadsTheRows() {
    Path out = hfiles("--mapping", MAPPING);

    String report = cairn("describe", out).result();
    String proposal = report.substring(report.indexOf("--mapping '")).split("'")[1];

    assertThat(proposal)
        .isEqualTo(
            "key BIGINT :key, name STRING d:name, price DECIMAL(38,2) d:price, score DOUBLE d:score");
    assertThat(cairn("get", out, 7, "--mapping", proposal, "--format", "csv").lines())
        .endsWith("7,n7,7.25,7.5");
  }

  @Test
  void aProposalCopesWithOddAndCountlessQualifiers() throws IOException {
    String series = IntStream.range(0, 300).mapToObj(i -> ",s:" + i).collect(joining());
    Path tsv = Files.writeString(folder.resolve("in.tsv"), "r\tx\ty" + "\t1".repeat(300) + "\n");
    Path raw = folder.resolve("raw");
    cairn("importtsv", "-Dimporttsv.columns=HBASE_ROW_KEY,d:KEY,d:it's (a)#s" + series, raw, tsv)
        .result();

    String report = cairn("describe", raw).result();
    String proposal = report.substring(report.indexOf("--mapping '")).split("'")[1];

    assertThat(proposal).endsWith("s MAP<STRING,BIGINT> s:#s");
    assertThat(cairn("scan", raw, "--mapping", proposal, "--format", "jsonl").result())
        .startsWith("{\"key\":\"r\",\"d_KEY\":\"x\",\"it_s__a__s\":\"y\",\"s\":{\"0\":1,");
  }

  private Path hfiles(String... options) {
    Path out = folder.resolve("hfiles");
    Stream<Object> command = Stream.of("export", table, out, "--format", "hfiles");
    cairn(Stream.concat(command, Stream.of(options)).toArray()).result();
    return out;
  }

  private static List<Integer> cellCounts(Path hfiles) throws IOException {
    try (Stream<Path> files = Files.list(hfiles.resolve("d"))) {
      return files.map(file -> cairn("hfile", file, "--cells").lines().size()).toList();
    }
  }
}
