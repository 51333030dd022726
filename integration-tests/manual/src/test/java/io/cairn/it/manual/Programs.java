package io.cairn.it.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cli.Main;
import io.cairn.it.Jvm;
import io.cairn.it.Project;
import io.cairn.mr.HadoopMain;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;

/** The programs that the manual's commands name, each without the cost of starting a JVM. */
final class Programs implements Closeable {
  static final List<String> NAMES =
      List.of(
          "cairn",
          "bin/cairn",
          "hadoop",
          "spark-submit",
          "hbase",
          "mvn",
          "bin/benchmark",
          ".ci/run",
          ".ci/soak");

  private final Sandbox sandbox;
  private final Worker hbase;
  private final Worker spark;

  Programs(Sandbox sandbox, Path pyspark) throws IOException {
    this.sandbox = sandbox;
    String clusters = "integration-tests/clusters";
    hbase =
        new Worker(
            Jvm.on(Project.classes(clusters), Project.libraries(clusters))
                .with("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
                .command(
                    "io.cairn.it.HBaseCommands",
                    List.of(sandbox.hbase(), Project.file("examples/data/users.csv"))),
            sandbox.home().resolve("hbase.log"));
    ProcessBuilder python =
        new ProcessBuilder(
            pyspark.resolve("bin/python").toString(),
            Project.file("integration-tests/manual/src/test/python/worker.py").toString(),
            Project.file("").toString());
    python.environment().put("PYSPARK_PYTHON", python.command().get(0));
    python.environment().put("SPARK_LOCAL_HOSTNAME", "127.0.0.1");
    spark =
        new Worker(python.directory(sandbox.home().toFile()), sandbox.home().resolve("spark.log"));
    hbase.run(List.of("shell", "snapshot 'users', 'users-monday'")).success("HBase");
  }

  Outcome run(List<String> words, String input) throws IOException {
    List<String> arguments = words.subList(1, words.size());
    return switch (words.get(0)) {
      case "cairn", "bin/cairn" -> cairn(arguments, input);
      case "hadoop" -> hadoop(arguments);
      case "spark-submit" -> spark.run(words);
      case "hbase" ->
          hbase.run(
              arguments.equals(List.of("shell", "-n"))
                  ? List.of("shell", input.strip())
                  : arguments);
      default -> BuildCommands.check(words.get(0), arguments);
    };
  }

  Outcome sql(String script) throws IOException {
    return cairn(
        List.of(
            "sql",
            "--warehouse",
            sandbox.moveIn("/data"),
            "--file",
            sandbox.save(script).toString()),
        "");
  }

  Outcome python(String code) throws IOException {
    return spark.run(List.of("python", sandbox.save(code).toString()));
  }

  private static Outcome cairn(List<String> arguments, String input) {
    var output = new ByteArrayOutputStream();
    int status =
        Main.run(
            arguments.toArray(String[]::new),
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            output,
            output);
    return new Outcome(status, output.toString(UTF_8));
  }

  private static Outcome hadoop(List<String> arguments) {
    assertThat(arguments.get(0)).isEqualTo("jar");
    assertThat(Project.file(arguments.get(1))).exists();
    StringWriter text = new StringWriter();
    PrintWriter output = new PrintWriter(text);
    int status = HadoopMain.run(output, output, arguments.stream().skip(2).toArray(String[]::new));
    return new Outcome(status, text.toString());
  }

  @Override
  public void close() {
    spark.close();
    hbase.close();
  }
}
