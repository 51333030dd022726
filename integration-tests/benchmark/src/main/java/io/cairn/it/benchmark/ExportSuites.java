package io.cairn.it.benchmark;

import static io.cairn.it.benchmark.BenchmarkFailure.requireEqual;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.cairn.cli.demo.CallRecords;
import io.cairn.it.Jvm;
import io.cairn.it.MiniHBase;
import io.cairn.it.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The suites that time exports to Parquet, warm. */
record ExportSuites(
    Workspace workspace, Runner runner, Inputs inputs, Report report, boolean peers) {
  static final int INCREMENTAL_REGIONS = 32;

  private static final double TARGET = 2.5;
  private static final double SIZE_LIMIT = 1.1;
  private static final double INCREMENTAL_LIMIT = 0.15;

  /** What the scanner and Spark's writer made. */
  private record Peer(Measurement time, String fingerprint, long bytes) {}

  void export(Path table) throws IOException, InterruptedException {
    Path snapshot = inputs.snapshot(CallSnapshot.FAST_DIFF_ZSTD);
    Peer peer = peer("export", snapshot, CallRecords.DDL);
    compare("export", peer, SIZE_LIMIT, table);
    compare("export of a snapshot", peer, SIZE_LIMIT, snapshot, Inputs.mapping(""));
  }

  void sparse() throws IOException, InterruptedException {
    Tsv tsv = Shape.SPARSE.tsv(inputs);
    Path home =
        workspace.input(
            "hbase-sparse-" + inputs.rows(), folder -> SnapshotMaker.makeSparse(tsv, folder));
    Path snapshot = MiniHBase.snapshotFolder(home, CallSnapshot.FAST_DIFF_ZSTD.toString());
    List<String> columns = tsv.qualifiers().stream().sorted().toList();
    String ddl =
        columns.stream().map(name -> name + " int").collect(joining(", ", "id string, ", ""));
    String mapping =
        columns.stream()
            .map(name -> name + " int " + Inputs.FAMILY + ":" + name)
            .collect(joining(", ", "id string :key, ", ""));
    compare("export of sparse columns", peer("sparse", snapshot, ddl), null, snapshot, mapping);
  }

  /** The table has {@link #INCREMENTAL_REGIONS}. */
  void incremental(Path table) throws IOException, InterruptedException {
    Path files = workspace.scratch("parquet");
    Map<String, Measurement> results =
        runner.warm(
            "incremental",
            Runner.cairn(),
            "io.cairn.it.workload.IncrementalSide",
            "full,incremental",
            files,
            table);
    requireEqual(
        "incremental", runner.fingerprint("parquet", files), runner.fingerprint("cairn", table));
    Measurement full = requireNonNull(results.get("full"));
    report.alone("full export of " + INCREMENTAL_REGIONS + " regions", full);
    report.growth(
        "incremental, with one changed",
        requireNonNull(results.get("incremental")),
        full,
        INCREMENTAL_LIMIT);
  }

  private @Nullable Peer peer(String name, Path snapshot, String ddl)
      throws IOException, InterruptedException {
    if (!peers) {
      return null;
    }
    String module = ReadSuites.WORKLOADS_MODULE;
    Path files = workspace.scratch("hbase-parquet");
    Map<String, Measurement> results =
        runner.warm(
            name + "-hbase",
            Jvm.on(Project.classes(module), Project.libraries(module)),
            ReadSuites.HBASE_SIDE,
            "export",
            files,
            snapshot,
            workspace.scratch("restored"),
            ddl);
    return new Peer(
        requireNonNull(results.get("export")),
        runner.fingerprint("parquet", files),
        LoadSuites.size(files));
  }

  private void compare(
      String work, @Nullable Peer peer, @Nullable Double sizeLimit, Object... source)
      throws IOException, InterruptedException {
    Path files = workspace.scratch("cairn-parquet");
    String name = work.replace(' ', '-') + "-cairn";
    Measurement cairn =
        requireNonNull(
            runner
                .warm(name, Runner.cairn(), ReadSuites.CAIRN_SIDE, "export", files, source)
                .get("export"));
    if (peer == null) {
      report.alone(work, cairn);
      return;
    }
    requireEqual(work, runner.fingerprint("parquet", files), peer.fingerprint());
    report.speed(work, cairn, peer.time(), TARGET);
    report.size("size of those files", LoadSuites.size(files), peer.bytes(), sizeLimit);
  }
}
