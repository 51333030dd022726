package io.cairn.mr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.cell.CellCursor;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.Ddl;
import io.cairn.schema.ValueText;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands as real local jobs on files in a temporary folder, and reads the result. */
abstract class CommandTest {
  static final Configuration CONF = new Configuration();

  @TempDir Path folder;

  record Run(int status, String out, String err) {
    Run succeeded() {
      assertThat(status).as(err).isZero();
      return this;
    }

    /** One message with no stack trace. */
    void failed(int expected, String... parts) {
      assertThat(status).as(out + err).isEqualTo(expected);
      assertThat(err).contains(parts).doesNotContain("\tat ", "Exception");
    }
  }

  static Run run(Object... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] args =
        Arrays.stream(words)
            .flatMap(word -> word instanceof Object[] more ? Arrays.stream(more) : Stream.of(word))
            .map(String::valueOf)
            .toArray(String[]::new);
    int status = HadoopMain.run(new PrintWriter(out), new PrintWriter(err), args);
    return new Run(status, out.toString(), err.toString());
  }

  static String pieceBytes(long bytes) {
    return "-Dmapreduce.input.fileinputformat.split.maxsize=" + bytes;
  }

  Path table() {
    return folder.resolve("table");
  }

  /** Imports CSV text into {@link #table}. */
  Run load(String csv, String... flags) throws IOException {
    return run("import", write("in.csv", csv), table(), flags);
  }

  Path write(String name, String text) throws IOException {
    return write(name, text.getBytes(UTF_8));
  }

  Path write(String name, byte[] bytes) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes);
  }

  static Source source(Path path) throws IOException {
    return Cairn.source(path.toString(), CONF);
  }

  String ddl() throws IOException {
    return Ddl.format(source(table()).schema().columns());
  }

  List<String> rows() throws IOException {
    return rows(table());
  }

  /** Each row's values, with bars between them. */
  static List<String> rows(Path path) throws IOException {
    Source source = source(path);
    List<String> rows = new ArrayList<>();
    ScanPlan plan = ScanPlan.of(source, ScanSpec.all(), Projection.of(source.schema()));
    try (BatchReader reader = plan.whole().openBatches(CONF)) {
      while (reader.next()) {
        ColumnBatch batch = reader.batch();
        for (int i = 0; i < batch.size(); i++) {
          int row = i;
          rows.add(
              IntStream.range(0, batch.columnCount())
                  .mapToObj(column -> ValueText.format(batch.vector(column), row))
                  .collect(Collectors.joining("|")));
        }
      }
    }
    return rows;
  }

  /** Every version of every cell, as {@code row family:qualifier@timestamp=value}. */
  static List<String> cells(Path path) throws IOException {
    List<String> lines = new ArrayList<>();
    ScanSpec spec = ScanSpec.all().withVersions(ScanSpec.ALL_VERSIONS);
    try (CellCursor cells = ScanPlan.of(source(path), spec).whole().openCells(CONF)) {
      while (cells.next()) {
        lines.add(cells.cell().toString().replaceFirst("\t(.*)\t(.*)\tPut\t", " $1@$2="));
      }
    }
    return lines;
  }

  static List<Path> filesIn(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }

  /** The folder of rejected records that a summary names. */
  static Path rejects(Run run) {
    return Path.of(run.out().replaceFirst("(?s).*reasons: (.*?)\n.*", "$1")).getParent();
  }
}
