package io.cairn.it;

import static io.cairn.it.CellLines.assertSame;
import static io.cairn.it.Outcome.cairn;
import static io.cairn.it.Outcome.cairnCells;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Put;
import io.cairn.fs.FileSystems;
import io.cairn.fs.PositionedInput;
import io.cairn.fs.QuickClose;
import io.cairn.plan.Locality;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.hdfs.DFSOutputStream;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.protocol.HdfsConstants.SafeModeAction;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.functional.RemoteIterators;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Tables on a real HDFS, of one name node and one data node on loopback. */
@ExtendWith(SharedHdfs.class)
final class HdfsIT {
  private static MiniDFSCluster hdfs;

  @TempDir Path scratch;

  @BeforeAll
  static void connect(MiniDFSCluster shared) {
    hdfs = shared;
  }

  @Test
  void commitsRacingFromSeveralProcessesAreAllKept() throws Exception {
    var table = hdfsPath("/race");
    List<Object> arguments = List.of(table, Files.createDirectory(scratch.resolve("meeting")));
    Jvm jvm = Jvm.onThisClasspath().with("-XX:TieredStopAtLevel=1");
    Callable<Outcome> rival =
        () -> Outcome.of(jvm.command(Committer.class.getName(), arguments), scratch);

    List<String> won = new ArrayList<>();
    for (Outcome outcome : together(Collections.nCopies(Committer.RIVALS, rival))) {
      won.addAll(outcome.lines());
    }

    assertThat(TableLog.at(table, new Configuration()).history().stream().map(Committer::describe))
        .hasSize(Committer.RIVALS * Committer.COMMITS)
        .containsExactlyInAnyOrderElementsOf(won);
  }

  @Test
  void aFileClosesWithoutTheClientsLongPauseAndLeavesTheSharedClientOpen() throws IOException {
    var path = hdfsPath("/quick");
    FileSystem shared = FileSystems.of(path, new Configuration());
    try (FSDataOutputStream out = QuickClose.create(shared, path)) {
      out.write(1);
      out.hsync();
      assertThat(out.hasCapability(StreamCapabilities.HSYNC)).isTrue();
      var stream =
          (DFSOutputStream) ((FSDataOutputStream) out.getWrappedStream()).getWrappedStream();
      assertThat(stream)
          .extracting("dfsClient.conf.blockWriteLocateFollowingInitialDelayMs")
          .isEqualTo(4);
    }
    assertThat(shared.getFileStatus(path).getLen()).isEqualTo(1);
  }

  @Test
  void anOpenTableWritesAsTheUserWhoOpenedIt() throws Exception {
    var home = hdfsPath("/ada");
    FileSystem admin = hdfs.getFileSystem();
    admin.mkdirs(home);
    admin.setOwner(home, "ada", null);
    String path = home + "/t";
    PrivilegedExceptionAction<Table> open =
        () -> {
          Cairn.create(path, new TableDescriptor(null, List.of(Family.named("d"))));
          return Cairn.open(path);
        };

    try (Table table = UserGroupInformation.createRemoteUser("ada").doAs(open)) {
      table.put(new Put("a").add("d", "q", "1"));
      table.flush();
      table.put(new Put("b").add("d", "q", "2"));
    }

    assertThat(RemoteIterators.toList(admin.listFiles(home, true)))
        .isNotEmpty()
        .allSatisfy(
            file -> assertThat(file.getOwner()).as(file.getPath().toString()).isEqualTo("ada"));
  }

  @Test
  void importsRacingToCreateATableLoseNoRow() throws Exception {
    var table = hdfsPath("/imports");
    List<Callable<Outcome>> imports = new ArrayList<>();
    for (String key : List.of("a", "b", "c")) {
      Path csv = Files.writeString(scratch.resolve(key + ".csv"), "k,v\n" + key + ",1\n");
      imports.add(() -> cairn("import", csv, table, "--key", "k", "--schema", "k string, v int"));
    }

    together(imports).forEach(Outcome::assertSuccess);

    assertThat(cairn("scan", table, "--format", "csv").lines())
        .containsExactly("k,v", "a,1", "b,1", "c,1");
  }

  @Test
  void longReadsInOrderShareAFileWithOthers() throws IOException {
    byte[] bytes = new byte[3 << 20];
    new Random(1).nextBytes(bytes);
    var path = hdfsPath("/long");
    try (var out = hdfs.getFileSystem().create(path, true, 4096, (short) 1, 1 << 20)) {
      out.write(bytes);
    }
    byte[] read = new byte[200_000];
    try (PositionedInput file = PositionedInput.open(hdfs.getFileSystem(), path)) {
      for (int step = 0, at = 0; at + read.length < bytes.length; at += read.length + step++ % 3) {
        file.readFully(bytes.length - at - 10L, read, 0, 10);
        file.readFully(at, read, 0, read.length);
        assertThat(Arrays.equals(read, 0, read.length, bytes, at, at + read.length)).isTrue();
      }
    }
  }

  @Test
  void importReadAndExportWorkAsOnLocalDisk() throws IOException {
    Calls calls = Calls.write(scratch, 5000);
    List<String> cells = cairnCells(calls.importInto(scratch.resolve("local")));
    assertThat(cells).hasSize(calls.rows() * Calls.CELLS_PER_ROW);
    var csv = hdfsPath("/calls.csv");
    var table = hdfsPath("/calls");
    var hfiles = hdfsPath("/hfiles");
    hdfs.getFileSystem().copyFromLocalFile(HBaseFiles.hadoopPath(calls.csv()), csv);

    cairn("import", csv, table, Calls.IMPORT_OPTIONS, "--regions", 4).assertSuccess();
    cairn("export", table, hfiles, "--format", "hfiles").assertSuccess();

    // In safe mode HDFS refuses every write, so these reads make none.
    hdfs.getFileSystem().setSafeMode(SafeModeAction.SAFEMODE_ENTER);
    try {
      assertSame("the table", cairnCells(table), cells);
      assertSame("its export", cairnCells(hfiles), cells);
      assertThat(cairn("get", table, calls.records().get(0)[0], "--format", "cells").lines())
          .isEqualTo(cells.subList(0, Calls.CELLS_PER_ROW));
    } finally {
      hdfs.getFileSystem().setSafeMode(SafeModeAction.SAFEMODE_LEAVE);
    }
  }

  @Test
  void aLocalTableIsReplicatedToHdfsPromotedThereAndReplicatedBack() throws IOException {
    Path local = scratch.resolve("t");
    var replica = hdfsPath("/standby/t");
    Outcome.shell(scratch, "create 't', 'f'; put 't', 'a', 'f:q', 1").assertSuccess();
    try (Table writer = Cairn.open(local.toString())) {
      for (String row : List.of("b", "c", "d")) {
        writer.put(new Put(row).add("f", "q", "unflushed"));
        cairn("replicate", local, replica).assertSuccess();
        assertThat(cairnCells(replica)).isEqualTo(cairnCells(local));

        // What a copy leaves that is killed while it appends: a torn tail, and a lease.
        TableLog log = TableLog.at(replica, new Configuration());
        var file = log.logs().fileOf(log.latest().log().segments().get(0));
        Configuration dying = new Configuration();
        dying.setBoolean("dfs.client.block.write.replace-datanode-on-failure.enable", false);
        var torn = FileSystem.newInstance(hdfs.getURI(), dying).append(file);
        torn.writeBytes("torn");
        torn.hflush();
      }
    }
    assertThat(Outcome.shell(replica.getParent(), "put 't', 'x', 'f:q', 1").error())
        .contains("read-only replica");

    cairn("replicate", "--promote", replica).assertSuccess();
    Path back = scratch.resolve("back");
    try (Table promoted = Cairn.open(replica.toString())) {
      for (String row : List.of("e", "f")) {
        promoted.put(new Put(row).add("f", "q", "unflushed"));
        cairn("replicate", replica, back).assertSuccess();
      }
      assertThat(cairnCells(back)).hasSize(6).isEqualTo(cairnCells(replica));
    }
  }

  @Test
  void theShellsSnapshotsOutliveTheirTable() {
    String script =
        """
        create 't', 'f'; put 't', 'a', 'f:q', 1; snapshot 't', 's'
        disable 't'; drop 't'; restore_snapshot 's'; clone_snapshot 's', 'u'
        put 't', 'b', 'f:q', 2; disable 't'; restore_snapshot 's'; enable 't'
        count 't'; count 'u'""";

    assertThat(Outcome.shell(hdfsPath("/warehouse"), script).lines())
        .endsWith("1 row(s)", "1 row(s)");
  }

  @Test
  void anIncrementalExportReplacesOnlyWhatChanged() throws IOException {
    var table = hdfsPath("/changing");
    var parquet = hdfsPath("/changing-parquet");
    Path first = Files.writeString(scratch.resolve("first.csv"), "k,v\na,1\nz,1\n");
    cairn("import", first, table, "--key", "k", "--splits", "m").assertSuccess();
    cairn("export", table, parquet, "--incremental").assertSuccess();
    cairn("import", Files.writeString(scratch.resolve("next.csv"), "k,v\nz,2\n"), table)
        .assertSuccess();

    assertThat(cairn("export", table, parquet, "--incremental").lines())
        .contains("  wrote 1 file, kept 1");

    cairn("import", parquet, scratch.resolve("copy")).assertSuccess();
    assertThat(cairn("scan", scratch.resolve("copy"), "--format", "csv").lines())
        .containsExactly("k,v", "a,1", "z,2");
  }

  @Test
  void splitsPreferTheHostThatStoresThem() throws IOException {
    Path csv = Files.writeString(scratch.resolve("one.csv"), "k,v\na,1\n");
    var table = hdfsPath("/located");
    Path local = scratch.resolve("local");
    cairn("import", csv, table, "--key", "k").assertSuccess();
    cairn("import", csv, local, "--key", "k").assertSuccess();

    assertThat(hostsOf(table.toString()))
        .containsExactly(hdfs.getDataNodes().get(0).getDatanodeId().getHostName());
    assertThat(hostsOf(local.toString())).isEmpty();
  }

  private static List<String> hostsOf(String table) throws IOException {
    Configuration conf = new Configuration();
    List<ScanSplit> splits = ScanPlan.of(Cairn.source(table, conf), ScanSpec.all()).regionSplits();
    return new Locality(splits, conf).hostsOf(splits);
  }

  private static org.apache.hadoop.fs.Path hdfsPath(String path) {
    return new org.apache.hadoop.fs.Path(hdfs.getURI().resolve(path));
  }

  private static List<Outcome> together(List<Callable<Outcome>> commands) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Outcome> outcomes = new ArrayList<>();
      for (Future<Outcome> outcome : threads.invokeAll(commands)) {
        outcomes.add(outcome.get());
      }
      return outcomes;
    } finally {
      threads.shutdown();
    }
  }
}
