package io.cairn.it.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.cli.Main;
import io.cairn.fs.FileSystems;
import io.cairn.plan.Source;
import io.cairn.plan.SourceFile;
import io.cairn.table.Commit;
import io.cairn.table.TableDescriptor;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.http.SdkHttpRequest;

/** Cairn through S3A, on a real S3 server. */
final class S3IT {
  private static final Configuration CONF = new Configuration();
  private static final String CSV = "k,v\na,1\nb,2\nc,3\n";

  @TempDir private static Path scratch;
  private static SeaweedFs server;

  private record Outcome(int status, String out, String err) {
    String result() {
      assertThat(status).as(err).isZero();
      return out;
    }

    String error() {
      assertThat(status).as(out).isOne();
      assertThat(err).doesNotContain("\tat ");
      return err;
    }
  }

  @BeforeAll
  static void startServer() throws IOException, InterruptedException {
    Path home = Files.createDirectory(scratch.resolve("weed"));
    server =
        new SeaweedFs(home, "lake", "counted", "old-client", "single-writer", Requests.CARELESS);
    Files.writeString(scratch.resolve("in.csv"), CSV);
  }

  @AfterAll
  static void stopServer() throws IOException, InterruptedException {
    FileSystem.closeAll();
    server.close();
  }

  @Test
  void importsFromTheStoreAndExportsToIt() throws IOException {
    upload(scratch.resolve("in.csv"), "s3a://lake/in/rows.csv");
    cairn("import", "s3a://lake/in", "s3a://lake/rows", "--key", "k", "--splits", "b").result();
    assertThat(csv("s3a://lake/rows")).isEqualTo(CSV);

    cairn("export", "s3a://lake/rows", "s3a://lake/parquet", "--incremental", "--stop=b").result();
    assertThat(cairn("export", "s3a://lake/rows", "s3a://lake/parquet", "--incremental").result())
        .contains("wrote 2 files");
    cairn("import", "s3a://lake/parquet", "s3a://lake/again", "--key", "k").result();
    assertThat(csv("s3a://lake/again")).isEqualTo(CSV);

    cairn("export", "s3a://lake/rows", "s3a://lake/hfiles", "--format", "hfiles").result();
    assertThat(cells("s3a://lake/hfiles")).hasLineCount(3).isEqualTo(cells("s3a://lake/rows"));
  }

  @Test
  void launcherTakesTheConnectorFromItsEnvironment() throws IOException, InterruptedException {
    Path home = Path.of(System.getProperty("cairn.home"));
    Path target = home.resolve("integration-tests/s3/target");
    ProcessBuilder launcher =
        new ProcessBuilder(
                home.resolve("bin/cairn").toString(),
                "import",
                scratch.resolve("in.csv").toString(),
                "s3a://lake/launched",
                "--key=k")
            .redirectErrorStream(true);
    launcher.environment().put("HADOOP_CONF_DIR", target.resolve("test-classes").toString());
    launcher
        .environment()
        .put("CAIRN_JAVA_OPTS", "-D" + SeaweedFs.PORT + "=" + System.getProperty(SeaweedFs.PORT));
    Outcome without = run(launcher);
    assertThat(without.status()).isEqualTo(2);
    assertThat(without.err()).contains("no file system is installed for 's3a'");

    launcher
        .environment()
        .put("CAIRN_CLASSPATH", Files.readString(target.resolve("classpath.txt")));
    run(launcher).result();
    assertThat(csv("s3a://lake/launched")).isEqualTo(CSV);
  }

  @Test
  void sparkWritesChangesReadsAndDropsATable() throws IOException {
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.sql.catalog.lake", "io.cairn.spark.CairnCatalog")
            .config("spark.sql.catalog.lake.warehouse", "s3a://lake/warehouse")
            .getOrCreate()) {
      // So many that the tasks store their runs, in place of sending them to the driver.
      Dataset<Row> rows = spark.range(50_000).selectExpr("id", "id * 2 AS twice");
      rows.write()
          .format("cairn")
          .option("key", "id")
          .option("regions", 3)
          .save("s3a://lake/warehouse/t");
      spark.sql("DELETE FROM lake.t WHERE id < 10");
      spark.sql("UPDATE lake.t SET twice = -1 WHERE id = 10");

      assertThat(spark.read().format("cairn").load("s3a://lake/warehouse/t").collectAsList())
          .isEqualTo(
              rows.where("id >= 10").selectExpr("id", "if(id = 10, -1L, twice)").collectAsList());
      assertThatThrownBy(() -> spark.sql("ALTER TABLE lake.t RENAME TO u"))
          .hasMessageContaining("one by one");
      spark.sql("DROP TABLE lake.t");
      assertThat(holdsFiles("s3a://lake/warehouse")).isFalse();
    }
  }

  @Test
  void snapshotIsReadWithoutAWrite() throws IOException {
    Path table = scratch.resolve("source");
    Path hfiles = scratch.resolve("hfiles");
    load(table.toString()).result();
    cairn("export", table.toString(), hfiles.toString(), "--format", "hfiles").result();
    Path root = scratch.resolve("hbase");
    ArchivedSnapshot.write(root, "monday", hfiles.resolve("d"));
    upload(root, "s3a://lake/hbase");

    Requests.drain();
    assertThat(cells("s3a://lake/hbase/.hbase-snapshot/monday")).isEqualTo(cells(table.toString()));
    assertThat(Requests.drain())
        .extracting(request -> request.method().name())
        .containsOnly("GET", "HEAD");
  }

  @Test
  void racingCommitsAreAllKept() throws IOException {
    String table = "s3a://lake/race";
    load(table).result();
    TableDescriptor descriptor = Cairn.table(table, CONF).latest().descriptor();
    ExecutorService threads = Executors.newFixedThreadPool(4);
    Callable<Long> commit =
        () -> Cairn.table(table, CONF).commit(Commit.append(descriptor)).number();
    List<Future<Long>> versions = Stream.generate(() -> threads.submit(commit)).limit(24).toList();
    threads.shutdown();

    assertThat(versions)
        .map(version -> version.get(2, TimeUnit.MINUTES))
        .containsExactlyInAnyOrderElementsOf(LongStream.rangeClosed(2, 25).boxed().toList());
    assertThat(Cairn.table(table, CONF).history()).hasSize(25);
  }

  @Test
  void commitWhoseAnswerIsLostCountsOnce() throws IOException {
    Requests.LOSE_ANSWER.set(true);
    load("s3a://lake/lost").result();

    assertThat(Requests.LOSE_ANSWER).isFalse();
    assertThat(Cairn.table("s3a://lake/lost", CONF).history()).hasSize(1);
    assertThat(csv("s3a://lake/lost")).isEqualTo(CSV);
  }

  @Test
  void writingNeedsConditionalCreationOrASingleWriter() throws IOException {
    assertThat(load("s3a://old-client/t").error())
        .contains("Hadoop 3.4.2", "fs.s3a.cairn.single-writer=true");
    assertThat(load("s3a://careless/t").error()).contains("ignores conditional writes");
    assertThat(holdsFiles("s3a://old-client/")).isFalse();
    assertThat(holdsFiles("s3a://careless/")).isFalse();

    load("s3a://single-writer/t").result();
    load("s3a://single-writer/t").result();
    assertThat(Cairn.table("s3a://single-writer/t", CONF).history()).hasSize(2);
    assertThat(csv("s3a://single-writer/t")).isEqualTo(CSV);
  }

  @Test
  void scanMakesFewLargeRequests() throws IOException {
    int rows = 400_000;
    Path csv = scratch.resolve("large.csv");
    try (BufferedWriter out = Files.newBufferedWriter(csv)) {
      out.write("k,v\n");
      for (int row = 0; row < rows; row++) {
        out.write("row" + row + "," + String.valueOf(UUID.randomUUID()).repeat(4) + "\n");
      }
    }
    String table = "s3a://counted/t";
    cairn("import", csv.toString(), table, "--key=k", "--regions=2", "--compression=none").result();
    Source source = Cairn.source(table, CONF);
    long megabytes = source.files().stream().mapToLong(SourceFile::length).sum() >> 20;

    Requests.drain();
    assertThat(csv(table)).hasLineCount(1 + rows);
    List<SdkHttpRequest> scan = Requests.drain();
    cairn("get", table, "row77").result();
    List<SdkHttpRequest> get = Requests.drain();
    System.out.printf(
        "%d MiB in %d files: a scan takes %d requests (%d for HFiles), a get %d (%d)%n",
        megabytes, source.files().size(), scan.size(), forData(scan), get.size(), forData(get));

    assertThat(megabytes).isGreaterThan(50);
    assertThat(forData(scan)).isLessThanOrEqualTo(megabytes + 5L * source.files().size());
    assertThat(forData(get)).isLessThanOrEqualTo(4);
    assertThat(scan.size() - forData(scan)).isLessThanOrEqualTo(16);
  }

  private static long forData(List<SdkHttpRequest> requests) {
    return requests.stream().filter(request -> request.encodedPath().contains("/data/")).count();
  }

  private static Outcome load(String table) {
    return cairn("import", scratch.resolve("in.csv").toString(), table, "--key", "k");
  }

  private static String csv(String source) {
    return cairn("scan", source, "--format", "csv").result().replace("\r", "");
  }

  private static String cells(String source) {
    return cairn("scan", source, "--format", "cells").result();
  }

  private static Outcome cairn(String... arguments) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int status = Main.run(arguments, out, err);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  private static Outcome run(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), output, output);
  }

  private static void upload(Path local, String uri) throws IOException {
    var target = FileSystems.qualify(uri, CONF);
    assertThat(FileUtil.copy(local.toFile(), FileSystems.of(target, CONF), target, false, CONF))
        .isTrue();
  }

  private static boolean holdsFiles(String uri) throws IOException {
    var path = FileSystems.qualify(uri, CONF);
    return FileSystems.of(path, CONF).listFiles(path, true).hasNext();
  }
}
