package io.cairn.it.benchmark;

import static java.util.stream.Collectors.joining;

import io.cairn.it.Jvm;
import io.cairn.it.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Times short commands of {@code bin/cairn} against the least that any Hadoop program takes. */
record StartSuite(Workspace workspace, int runs, Report report) {
  private static final double LIMIT = 2;

  /** Processes this short vary a lot, and cost little. */
  private static final int REPEATS = 3;

  /** The bare JVM. */
  public static final class ListFolder {
    private ListFolder() {}

    public static void main(String[] arguments) throws IOException {
      var folder = new org.apache.hadoop.fs.Path(arguments[0]);
      System.out.println(folder.getFileSystem(new Configuration()).listStatus(folder).length);
    }
  }

  void run(Path table, Tsv rows) throws IOException, InterruptedException {
    String key = Files.readString(rows.keys(workspace, 1)).strip();
    List<ProcessBuilder> sides =
        List.of(bare(table), cairn("get", table, key), cairn("describe", table));
    // The first import after a build makes the class archive.
    time(cairn("import", "--help"));
    compare(sides, "");
    sides.forEach(side -> side.environment().put("CAIRN_JAVA_OPTS", "-Xshare:auto"));
    compare(sides, ", no class archive");
  }

  private void compare(List<ProcessBuilder> sides, String remark)
      throws IOException, InterruptedException {
    List<List<Long>> nanos = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int run = 0; run < REPEATS * runs; run++) {
      for (int side = 0; side < sides.size(); side++) {
        nanos.get(side).add(time(sides.get(side)));
      }
    }
    Measurement bare = new Measurement(nanos.get(0), 0, "");
    report.time("get" + remark, new Measurement(nanos.get(1), 0, ""), bare, LIMIT);
    report.time("describe" + remark, new Measurement(nanos.get(2), 0, ""), bare, LIMIT);
  }

  /** With only Hadoop's client on its classpath, and the flag that starts it soonest. */
  private static ProcessBuilder bare(Path folder) throws IOException {
    String hadoop =
        Stream.of(Project.libraries("cli").split(File.pathSeparator))
            .filter(
                jar ->
                    new File(jar)
                        .getName()
                        .matches("(hadoop-client|slf4j-api|commons-logging|jcl-over).*"))
            .collect(joining(File.pathSeparator));
    String classpath = hadoop + File.pathSeparator + Project.classes("integration-tests/benchmark");
    return new Jvm(List.of("-XX:TieredStopAtLevel=1"), classpath)
        .command(ListFolder.class.getName(), List.of(folder));
  }

  private static ProcessBuilder cairn(Object... arguments) {
    return new ProcessBuilder(
        Stream.concat(Stream.of(Project.file("bin/cairn")), Stream.of(arguments))
            .map(Object::toString)
            .toList());
  }

  private long time(ProcessBuilder command) throws IOException, InterruptedException {
    Path log = workspace.log("start.log");
    command.redirectErrorStream(true).redirectOutput(log.toFile());
    long start = System.nanoTime();
    if (command.start().waitFor() != 0) {
      throw new BenchmarkFailure("a command failed; see " + log);
    }
    return System.nanoTime() - start;
  }
}
