package io.cairn.it;

import static io.cairn.it.CellLines.assertSame;
import static io.cairn.it.Outcome.cairn;
import static io.cairn.it.Outcome.cairnCells;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.table.TableLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.RunJar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged bulk loader under {@code hadoop jar}, with only Hadoop on the classpath. */
final class HadoopJarIT {
  @TempDir Path scratch;

  @Test
  void importGivesTheSameTableAsTheCairnCommand() throws Exception {
    Calls calls = Calls.write(scratch, 5000);
    Path byJar = scratch.resolve("by-jar");
    Path byScript = scratch.resolve("by-script");

    hadoopJar(importArguments(calls, byJar)).assertSuccess();
    List<String> script = new ArrayList<>(List.of(Project.file("bin/cairn").toString()));
    script.addAll(importArguments(calls, byScript));
    Outcome.of(new ProcessBuilder(script), scratch).assertSuccess();

    assertThat(Project.file("cli/target"))
        .as("the class archive, which is left empty if the launcher's rehearsal fails")
        .isDirectoryContaining(
            file -> file.toString().matches(".*/plain-\\d+\\.jsa") && file.toFile().length() > 0);
    assertThat(cairnCells(byJar)).hasSize(calls.rows() * Calls.CELLS_PER_ROW);
    assertSame("cells", cairnCells(byJar), cairnCells(byScript));
    assertThat(TableLog.at(HBaseFiles.hadoopPath(byJar), new Configuration()).latest().regions())
        .isEqualTo(
            TableLog.at(HBaseFiles.hadoopPath(byScript), new Configuration()).latest().regions());
  }

  @Test
  void anExportImportsAsTheSameTable() throws Exception {
    Path table = Calls.write(scratch, 2000).importInto(scratch.resolve("table"));
    Path parquet = scratch.resolve("parquet");
    Path copy = scratch.resolve("copy");
    cairn("export", table, parquet, "--incremental", "--compression=zstd", "--stop=0")
        .assertSuccess();

    hadoopJar(
            List.of(
                "export",
                table.toString(),
                parquet.toString(),
                "--incremental",
                "--compression=zstd"))
        .assertSuccess();

    cairn("import", parquet, copy).assertSuccess();
    assertSame(
        "rows",
        cairn("scan", copy, "--format=csv").lines(),
        cairn("scan", table, "--format=csv").lines());
  }

  @Test
  void importTsvTakesItsOptionsAsHadoopSettings() throws Exception {
    Path tsv = Files.writeString(scratch.resolve("in.tsv"), "r1\tv1\n");
    Path out = scratch.resolve("out");

    hadoopJar(
            List.of(
                "importtsv",
                "-Dimporttsv.columns=HBASE_ROW_KEY,d:a",
                "-Dimporttsv.timestamp=3",
                "-Dimporttsv.bulk.output=" + out,
                "table",
                tsv.toString()))
        .assertSuccess();

    assertThat(cairnCells(out)).containsExactly("r1\td:a\t3\tPut\tv1");
  }

  @Test
  void badInputIsOneMessageAndNoTable() throws Exception {
    Path csv = Files.writeString(scratch.resolve("bad.csv"), "k,n\na,1\nb,many\n");
    Path table = scratch.resolve("table");

    Outcome load =
        hadoopJar(
            List.of(
                "import",
                csv.toString(),
                table.toString(),
                "--key",
                "k",
                "--schema",
                "k string, n int"));

    assertThat(load.error()).contains("bad.csv", "many");
    assertThat(load.status()).isEqualTo(1);
    assertThat(cairn("scan", table).error()).contains(table.toString());
  }

  private static List<String> importArguments(Calls calls, Path table) {
    List<String> arguments =
        new ArrayList<>(List.of("import", calls.csv().toString(), table.toString()));
    arguments.addAll(Calls.IMPORT_OPTIONS);
    arguments.addAll(List.of("--regions", "4", "--compression", "ZSTD"));
    return arguments;
  }

  private Outcome hadoopJar(List<String> arguments) throws IOException, InterruptedException {
    List<Object> all =
        new ArrayList<>(List.of(Project.file("mr-bulkload/target/cairn-hadoop.jar")));
    all.addAll(arguments);
    Jvm hadoop = Jvm.on(Project.libraries("integration-tests/stock-hadoop"));
    return Outcome.of(hadoop.command(RunJar.class.getName(), all), scratch);
  }
}
