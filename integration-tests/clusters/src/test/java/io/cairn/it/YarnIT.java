package io.cairn.it;

import static io.cairn.it.CellLines.assertSame;
import static io.cairn.it.Outcome.cairn;
import static io.cairn.it.Outcome.cairnCells;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.load.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The loader in YARN's containers, with its input and its table on HDFS. */
@Timeout(360)
final class YarnIT {
  /** Enough for two reduce tasks. */
  private static final int MANY_ROWS = 500_000;

  private static final int REGIONS = 1000;

  /** Holds the logs of the servers and the containers. */
  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  static Path home;

  private static YarnCluster yarn;
  private static FileSystem hdfs;
  private static Cluster jobs;

  @TempDir Path scratch;

  @BeforeAll
  static void startCluster() throws IOException {
    yarn = new YarnCluster(home);
    hdfs = FileSystem.get(yarn.configuration());
    jobs = new Cluster(yarn.configuration());
  }

  @AfterAll
  static void stopCluster() throws Exception {
    if (yarn != null) {
      yarn.stop();
    }
  }

  @Test
  void failedAndDuplicateAttemptsLeaveEveryRowOnce() throws Exception {
    Calls calls = Calls.write(scratch, MANY_ROWS);
    String table = uri("/troubled");
    Path trace = scratch.resolve("trace");
    List<String> arguments =
        importArguments(
            calls,
            table,
            "--regions=" + REGIONS,
            "--java-home=" + tracingJava(trace),
            "-Dmapreduce.job.reduces=2",
            "-Dfs.hdfs.impl=io.cairn.it.yarn.TroubledHdfs",
            "-Dyarn.app.mapreduce.am.job.task.estimator.class=io.cairn.it.yarn.ImpatientEstimator");

    Outcome load = Outcome.of(yarn.hadoopJar(arguments), scratch);

    assertThat(load.lines())
        .contains("  read 500,000 = 500,000 loaded + 0 duplicates + 0 rejected");
    Counters counters = counters(table);
    assertThat(value(counters, JobCounter.NUM_FAILED_MAPS)).isEqualTo(1);
    assertThat(value(counters, JobCounter.NUM_FAILED_REDUCES)).isEqualTo(1);
    assertThat(value(counters, JobCounter.TOTAL_LAUNCHED_REDUCES)).isEqualTo(4);
    assertThat(value(counters, JobCounter.MB_MILLIS_REDUCES))
        .as("containers of 1 GB")
        .isEqualTo(1024 * value(counters, JobCounter.MILLIS_REDUCES));
    assertThat(value(counters, TaskCounter.SPILLED_RECORDS))
        .as("spills once on each side at most")
        .isLessThanOrEqualTo(2 * value(counters, TaskCounter.MAP_OUTPUT_RECORDS));
    assertThat(value(counters, Task.Counter.RECORDS_READ)).isEqualTo(MANY_ROWS);
    assertThat(value(counters, Task.Counter.ROWS_WRITTEN)).isEqualTo(MANY_ROWS);
    assertThat(fileCount(table + "/data"))
        .isEqualTo(value(counters, Task.Counter.FILES_WRITTEN))
        .isBetween((long) REGIONS, REGIONS + 1L);
    assertThat(fileCount(table))
        .as("one version and its mark, no scratch")
        .isEqualTo(fileCount(table + "/data") + 2);

    List<String> started = Files.readAllLines(trace);
    assertThat(started).filteredOn(line -> line.contains("MRAppMaster")).hasSize(1);
    assertThat(started)
        .filteredOn(line -> line.contains("YarnChild"))
        .hasSize((int) value(counters, JobCounter.TOTAL_LAUNCHED_MAPS) + 4);

    Path local = calls.importInto(scratch.resolve("local"));
    assertSame("rows", csvLines(table), csvLines(local));
    List<String[]> records = calls.records();
    String[] wanted = records.get(123_456);
    assertThat(SparkJarIT.submit(scratch, table, wanted[0]).lines())
        .containsExactly(SparkJarIT.totals(records), "[[" + wanted[4] + "]]");
  }

  @Test
  void theCairnCommandSubmitsToTheClusterOfHadoopConfDir() throws Exception {
    Calls calls = Calls.write(scratch, 3000);
    String table = uri("/by-script");

    Outcome.of(yarn.cairnScript(importArguments(calls, table, "--compression=ZSTD")), scratch)
        .assertSuccess();

    assertThat(value(counters(table), Task.Counter.ROWS_WRITTEN)).isEqualTo(calls.rows());
    assertSame("cells", cairnCells(table), cairnCells(calls.importInto(scratch.resolve("local"))));
  }

  @Test
  void bothFormatsAreExportedByMapTasks() throws Exception {
    Calls calls = Calls.write(scratch, 3000);
    String table = uri("/exported");
    String parquet = uri("/parquet");
    String hfiles = uri("/hfiles");
    cairn(importArguments(calls, table, "--regions=2")).assertSuccess();

    Outcome.of(yarn.hadoopJar(List.of("export", table, parquet, "--incremental")), scratch)
        .assertSuccess();
    Outcome.of(yarn.cairnScript(List.of("export", table, hfiles, "--format=hfiles")), scratch)
        .assertSuccess();

    for (String folder : List.of(parquet, hfiles)) {
      JobStatus job = statusOf("cairn export " + folder).orElseThrow();
      assertThat(value(jobs.getJob(job.getJobID()).getCounters(), JobCounter.TOTAL_LAUNCHED_MAPS))
          .isEqualTo(2);
      assertThat(fileCount(folder)).isEqualTo(2);
    }
    cairn("import", parquet, scratch.resolve("copy")).assertSuccess();
    assertSame("rows", csvLines(scratch.resolve("copy")), csvLines(table));
    assertSame("cells", cairnCells(hfiles), cairnCells(table));
  }

  @Test
  void badInputIsTheSameLineAsInTheLocalRunner() throws Exception {
    String csv = upload(Files.writeString(scratch.resolve("bad.csv"), "k,n\na,1\nb,many\n"));
    String table = uri("/bad");
    List<String> arguments = List.of("import", csv, table, "--key=k", "--schema=k string, n int");

    Outcome load = Outcome.of(yarn.hadoopJar(arguments), scratch);

    assertThat(load.status()).isEqualTo(1);
    assertThat(message(load)).hasLineCount(1).contains("bad.csv, line 3", "many");
    assertThat(exists(table)).isFalse();
    assertThat(message(load)).isEqualTo(message(cairn(arguments)));
    Counters counters = counters(table);
    assertThat(value(counters, JobCounter.TOTAL_LAUNCHED_MAPS)).as("no retry").isEqualTo(1);
  }

  @Test
  void aJavaThatDoesNotStartIsOneLineThatNamesTheFlag() throws Exception {
    String table = uri("/no-java");
    List<String> arguments =
        importArguments(Calls.write(scratch, 10), table, "--java-home=" + scratch.resolve("none"));

    Outcome load = Outcome.of(yarn.hadoopJar(arguments), scratch);

    assertThat(message(load)).hasLineCount(1).contains("FAILED", "--java-home");
    assertThat(exists(table)).isFalse();
  }

  @Test
  void stoppingTheCommandKillsItsJob() throws Exception {
    String table = uri("/stopped");
    Process driver =
        yarn.hadoopJar(importArguments(Calls.write(scratch, 10), table))
            .redirectErrorStream(true)
            .redirectOutput(scratch.resolve("output").toFile())
            .start();
    try {
      while (status(table).filter(job -> job.getState() == JobStatus.State.RUNNING).isEmpty()) {
        assertThat(driver.isAlive()).isTrue();
        Thread.sleep(100);
      }
    } finally {
      driver.destroy();
      driver.waitFor();
    }

    while (!status(table).orElseThrow().isJobComplete()) {
      Thread.sleep(100);
    }
    assertThat(status(table).orElseThrow().getState()).isEqualTo(JobStatus.State.KILLED);
  }

  /** A Java home that notes each command in a file. Without its slow compiler, tasks end sooner. */
  private Path tracingJava(Path trace) throws IOException {
    Path java = Files.createDirectories(scratch.resolve("jdk/bin")).resolve("java");
    Files.writeString(
        java,
        """
        #!/bin/sh
        echo "$*" >>'%s'
        exec '%s/bin/java' -XX:TieredStopAtLevel=1 "$@"
        """
            .formatted(trace, System.getProperty("java.home")));
    Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
    return scratch.resolve("jdk");
  }

  private static List<String> importArguments(Calls calls, String table, String... options)
      throws IOException {
    List<String> arguments = new ArrayList<>(List.of("import", upload(calls.csv()), table));
    arguments.addAll(Calls.IMPORT_OPTIONS);
    arguments.addAll(List.of(options));
    return arguments;
  }

  /** What a failed load printed, apart from the progress that a long one shows. */
  private static String message(Outcome load) {
    return load.error().replaceAll("(?m)^loading .*\n", "");
  }

  private static List<String> csvLines(Object table) {
    return cairn("scan", table, "--format", "csv").lines();
  }

  private static String uri(String path) {
    return hdfs.getUri() + path;
  }

  private static String upload(Path file) throws IOException {
    String target = uri("/in/" + file.getFileName());
    hdfs.copyFromLocalFile(HBaseFiles.hadoopPath(file), new org.apache.hadoop.fs.Path(target));
    return target;
  }

  private static boolean exists(String uri) throws IOException {
    return hdfs.exists(new org.apache.hadoop.fs.Path(uri));
  }

  private static long fileCount(String uri) throws IOException {
    return hdfs.getContentSummary(new org.apache.hadoop.fs.Path(uri)).getFileCount();
  }

  private static Optional<JobStatus> status(String table) throws Exception {
    return statusOf("cairn import " + table);
  }

  private static Optional<JobStatus> statusOf(String name) throws Exception {
    return Arrays.stream(jobs.getAllJobStatuses())
        .filter(job -> job.getJobName().equals(name))
        .findAny();
  }

  private static Counters counters(String table) throws Exception {
    return jobs.getJob(status(table).orElseThrow().getJobID()).getCounters();
  }

  private static long value(Counters counters, Enum<?> counter) {
    return counters.findCounter(counter).getValue();
  }

  private static long value(Counters counters, Task.Counter counter) {
    return counters.findCounter("Cairn", counter.name()).getValue();
  }
}
