package io.cairn.it;

import static org.apache.hadoop.fs.CreateFlag.APPEND;
import static org.apache.hadoop.fs.CreateFlag.NEW_BLOCK;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.plan.SourceFile;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where Spark wants its tasks, for a table whose blocks lie on chosen data nodes. */
final class LocalityIT {
  private static final String[] HOSTS = {"127.0.0.11", "127.0.0.12", "127.0.0.13"};
  private static final int ROWS = 20_000;
  private static final int BLOCK_BYTES = 64 << 20;

  @TempDir Path scratch;

  @Test
  void tasksPreferTheHostsOfTheBlocksThatTheyRead() throws Exception {
    Path table = importTwoRegions();
    try (MiniDFSCluster hdfs =
        new MiniDFSCluster.Builder(new HdfsConfiguration(), ClusterHome.create().toFile())
            .numDataNodes(HOSTS.length)
            .hosts(HOSTS)
            .build()) {
      List<? extends SourceFile> regions =
          Cairn.source(table.toString(), new Configuration()).files().stream()
              .sorted(Comparator.comparing(file -> file.range().start()))
              .toList();
      List<Path> hfiles =
          regions.stream().map(it -> Path.of(it.locations().get(0).toUri())).toList();
      try (Stream<Path> files = Files.walk(table)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          int region = hfiles.indexOf(file);
          upload(hdfs, file, region < 0 ? List.of(2) : List.of(region, region + 1));
        }
      }

      Path jar = Project.file("integration-tests/stock-spark/target/calls-app.jar");
      List<?> arguments = List.of(hdfs.getURI() + "/table", ROWS, regions.get(0).length() / 2);
      Outcome app = SparkJarIT.submitClass(scratch, "io.cairn.it.app.HostsApp", jar, arguments);

      List<String> tasks = app.lines();
      assertThat(tasks.get(0)).as("a scan").isEqualTo(hosts(0, 1, 1, 2));
      assertThat(tasks.get(1)).as("the last keys").isEqualTo(hosts(2));
      assertThat(tasks.get(2).split(" ")).as("the mirror").containsOnly(hosts(2));
      assertThat(tasks.get(3)).as("lookups of the first keys").isEqualTo(hosts(0));
      assertThat(sortedRows(hdfs.getURI() + "/table-copy")).isEqualTo(sortedRows(table));
    }
  }

  private static List<String> sortedRows(Object table) {
    return Outcome.cairn("scan", table, "--format", "csv").lines().stream().sorted().toList();
  }

  private static String hosts(int... nodes) {
    return IntStream.of(nodes).mapToObj(node -> HOSTS[node]).collect(Collectors.joining(" "));
  }

  private Path importTwoRegions() throws IOException {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>(List.of("k,v"));
    for (int key = 0; key < ROWS; key++) {
      lines.add(key + "," + new BigInteger(4000, random).toString(16));
    }
    Path csv = Files.write(scratch.resolve("rows.csv"), lines);
    Path table = scratch.resolve("table");
    Outcome.cairn(
            "import",
            csv,
            table,
            "--schema",
            "k bigint, v string",
            "--key",
            "k",
            "--splits",
            ROWS / 2)
        .assertSuccess();
    Outcome.cairn("mirror", table).assertSuccess();
    return table;
  }

  /** Copies a file in equal parts, each a block of one copy on the next of the nodes. */
  private void upload(MiniDFSCluster hdfs, Path file, List<Integer> nodes) throws IOException {
    DistributedFileSystem fs = hdfs.getFileSystem();
    var path = new org.apache.hadoop.fs.Path("/" + scratch.relativize(file));
    fs.create(path, false, 4096, (short) 1, BLOCK_BYTES).close();
    byte[] bytes = Files.readAllBytes(file);
    for (int part = 0; part < nodes.size(); part++) {
      InetSocketAddress[] node = {hdfs.getDataNodes().get(nodes.get(part)).getXferAddress()};
      try (OutputStream out = fs.append(path, EnumSet.of(APPEND, NEW_BLOCK), 4096, null, node)) {
        int start = bytes.length * part / nodes.size();
        out.write(bytes, start, bytes.length * (part + 1) / nodes.size() - start);
      }
    }
  }
}
