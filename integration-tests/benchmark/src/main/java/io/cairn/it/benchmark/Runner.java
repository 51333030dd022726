package io.cairn.it.benchmark;

import static java.util.stream.Collectors.joining;

import io.cairn.it.Jvm;
import io.cairn.it.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.spi.ToolProvider;
import org.apache.hadoop.util.RunJar;

/** Runs the sides one at a time, each in a new JVM with the same heap, collector and cores. */
record Runner(Workspace workspace, int runs, boolean jfr) {
  static final int HEAP_GIGABYTES = 3;
  static final String CAIRN_MAIN = "io.cairn.cli.Main";
  private static final long MEMORY_POLL_MILLIS = 20;

  /** Undoes what a run has done. */
  interface Reset {
    void run() throws IOException;
  }

  /** The classpath of {@code bin/cairn}, and the warm workloads. It has no HBase on it. */
  static Jvm cairn() throws IOException {
    return Jvm.on(
        Project.file("cli/target/cairn-cli.jar").toString(),
        Project.libraries("cli"),
        Project.classes(ReadSuites.WORKLOADS_MODULE));
  }

  /** For work that is done once, or that its caller repeats. */
  Runner single() {
    return new Runner(workspace, 1, jfr);
  }

  /** Times whole processes, from start to exit. The answer is what the last one printed. */
  Measurement cold(String name, Jvm jvm, String mainClass, List<?> arguments, Reset reset)
      throws IOException, InterruptedException {
    return repeat(name, jvm, equal -> equal.command(mainClass, arguments), reset);
  }

  /** The same for {@code bin/cairn}, which adds its own flags and its class archive to these. */
  Measurement launched(String name, List<?> arguments, Reset reset, String... jvmFlags)
      throws IOException, InterruptedException {
    Jvm jvm = Jvm.on().with(jvmFlags);
    // The first import after a build makes the archive.
    run(name, jvm, equal -> launcher(equal, List.of("import", "--help")));
    return repeat(name, jvm, equal -> launcher(equal, arguments), reset);
  }

  /** The same with a file on its standard input, after an import has made the archive. */
  Measurement scripted(String name, List<?> arguments, Path script)
      throws IOException, InterruptedException {
    return repeat(
        name,
        Jvm.on(),
        equal -> launcher(equal, arguments).redirectInput(script.toFile()),
        () -> {});
  }

  /** The same for the deployable jar on a stock Hadoop. */
  Measurement hadoopJar(String name, List<?> arguments, Reset reset, String... jvmFlags)
      throws IOException, InterruptedException {
    List<Object> all = new ArrayList<>(arguments);
    all.add(0, Project.file("mr-bulkload/target/cairn-hadoop.jar"));
    Jvm jvm = Jvm.on(Project.libraries("integration-tests/stock-hadoop")).with(jvmFlags);
    return cold(name, jvm, RunJar.class.getName(), all, reset);
  }

  /**
   * A JVM that starts as {@code bin/cairn} does, with an archive of the classes that a program
   * loads in one run. That run is made here.
   */
  Jvm archiving(String name, Jvm plain, String mainClass, List<?> arguments)
      throws IOException, InterruptedException {
    Path folder = Files.createDirectory(workspace.scratch(name + "-archive"));
    List<String> jars = new ArrayList<>();
    for (String entry : plain.classpath().split(File.pathSeparator, -1)) {
      // An archive can be made of jars only.
      boolean isFolder = new File(entry).isDirectory();
      String jar = isFolder ? folder.resolve(jars.size() + ".jar").toString() : entry;
      if (isFolder) {
        ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
        tool.run(System.err, System.err, "--create", "--file", jar, "-C", entry, ".");
      }
      jars.add(jar);
    }
    Jvm jvm = Jvm.on(jars.toArray(String[]::new));
    Path archive = folder.resolve("classes.jsa");
    once(name, jvm.with("-XX:ArchiveClassesAtExit=" + archive), mainClass, arguments);
    if (!Files.exists(archive)) {
      throw new BenchmarkFailure("this Java made no class archive for " + name);
    }
    return jvm.with(
        "-XX:SharedArchiveFile=" + archive,
        "-Xshare:on",
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:ArchiveRelocationMode=0");
  }

  private static ProcessBuilder launcher(Jvm jvm, List<?> arguments) {
    ProcessBuilder launcher = new ProcessBuilder(Project.file("bin/cairn").toString());
    arguments.forEach(argument -> launcher.command().add(argument.toString()));
    List<String> flags = jvm.flags().stream().filter(it -> !it.startsWith("--add-opens")).toList();
    launcher.environment().put("CAIRN_JAVA_OPTS", String.join(" ", flags));
    launcher.environment().put("JAVA_HOME", System.getProperty("java.home"));
    launcher.environment().remove("HADOOP_CONF_DIR");
    return launcher;
  }

  private Measurement repeat(
      String name, Jvm jvm, Function<Jvm, ProcessBuilder> command, Reset reset)
      throws IOException, InterruptedException {
    List<Long> nanos = new ArrayList<>();
    long peakBytes = 0;
    String printed = "";
    for (int run = 0; run < runs; run++) {
      reset.run();
      Measurement process = run(name, jvm, command);
      nanos.addAll(process.nanos());
      printed = process.answer();
      peakBytes = Math.max(peakBytes, process.peakBytes());
    }
    return new Measurement(nanos, peakBytes, printed);
  }

  /** Has one process warm up and time each workload itself. An export goes to {@code output}. */
  Map<String, Measurement> warm(
      String name, Jvm jvm, String mainClass, String workloads, Path output, Object... source)
      throws IOException, InterruptedException {
    List<Object> arguments = new ArrayList<>(List.of(runs, output, workloads));
    arguments.addAll(List.of(source));
    Measurement process = once(name, jvm, mainClass, arguments);
    Map<String, Measurement> results = new HashMap<>();
    for (String line : process.answer().split("\n")) {
      String[] fields = line.split("\t");
      var run = new Measurement(List.of(Long.parseLong(fields[1])), process.peakBytes(), fields[2]);
      results.merge(fields[0], run, Measurement::plus);
    }
    return results;
  }

  /** The row count and a hash of every value of a relation, by {@code cairn sql}. Not timed. */
  String fingerprint(Shape shape, String format, Object path, String... options)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of("sql", "--format", "jsonl"));
    String columns =
        shape.columns.stream().map(Column::name).collect(joining(", ", Shape.KEY + ", ", ""));
    arguments.add(
        "SELECT count(*) AS rows, bit_xor(xxhash64(%s)) AS hash FROM %s"
            .formatted(columns, Inputs.relation(format, path)));
    arguments.addAll(List.of(options));
    return once("fingerprint", cairn(), CAIRN_MAIN, arguments).answer();
  }

  /** Runs one process, whose answer is its standard output. Its own flags come last, and win. */
  Measurement once(String name, Jvm jvm, String mainClass, List<?> arguments)
      throws IOException, InterruptedException {
    return run(name, jvm, equal -> equal.command(mainClass, arguments));
  }

  private Measurement run(String name, Jvm jvm, Function<Jvm, ProcessBuilder> commandFor)
      throws IOException, InterruptedException {
    Path log = workspace.log(name + ".log");
    Path output = workspace.scratch("stdout");
    Path temporary = Files.createDirectory(workspace.scratch("tmp"));
    Jvm equal =
        new Jvm(List.of("-Xmx" + HEAP_GIGABYTES + "g", "-XX:+UseParallelGC"), jvm.classpath())
            .with("-Djava.io.tmpdir=" + temporary)
            .with(jvm.flags().toArray(String[]::new));
    if (jfr) {
      equal =
          equal.with(
              "-Xlog:jfr+startup=off",
              "-XX:+UnlockDiagnosticVMOptions",
              "-XX:+DebugNonSafepoints",
              "-XX:StartFlightRecording=settings=profile,filename=" + workspace.log(name + ".jfr"));
    }
    ProcessBuilder command =
        commandFor
            .apply(equal)
            .directory(temporary.toFile())
            .redirectOutput(output.toFile())
            .redirectError(log.toFile());
    long start = System.nanoTime();
    Process process = command.start();
    long peakBytes = 0;
    while (!process.waitFor(MEMORY_POLL_MILLIS, TimeUnit.MILLISECONDS)) {
      peakBytes = Math.max(peakBytes, peakResidentBytes(process));
    }
    long nanos = System.nanoTime() - start;
    if (process.exitValue() != 0) {
      throw new BenchmarkFailure(name + " exited with " + process.exitValue() + "; see " + log);
    }
    return new Measurement(List.of(nanos), peakBytes, Files.readString(output).strip());
  }

  private static long peakResidentBytes(Process process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
          .sum();
    } catch (IOException justEndedOrNotLinux) {
      return 0;
    }
  }
}
