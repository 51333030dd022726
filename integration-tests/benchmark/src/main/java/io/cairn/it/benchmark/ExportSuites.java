package io.cairn.it.benchmark;

import static io.cairn.it.benchmark.BenchmarkFailure.requireEqual;
import static java.util.Objects.requireNonNull;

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
    Subject snapshot =
        new Subject("export", inputs.snapshot(CallSnapshot.FAST_DIFF_ZSTD), Shape.CALLS);
    Peer peer = peer(snapshot);
    compare("export", peer, SIZE_LIMIT, new Subject("export-table", table, Shape.CALLS));
    compare("export of a snapshot", peer, SIZE_LIMIT, snapshot);
  }

  void sparse() throws IOException, InterruptedException {
    Path folder = ShapeSnapshot.of(workspace, Shape.SPARSE.tsv(inputs), Layout.COMPACTED);
    Subject snapshot = new Subject("sparse", folder, Shape.SPARSE);
    compare("export of sparse columns", peer(snapshot), null, snapshot);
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
        "incremental",
        runner.fingerprint(Shape.CALLS, "parquet", files),
        runner.fingerprint(Shape.CALLS, "cairn", table));
    Measurement full = requireNonNull(results.get("full"));
    report.alone("full export of " + INCREMENTAL_REGIONS + " regions", full);
    report.growth(
        "incremental, with one changed",
        requireNonNull(results.get("incremental")),
        full,
        INCREMENTAL_LIMIT);
  }

  private @Nullable Peer peer(Subject snapshot) throws IOException, InterruptedException {
    Path files = workspace.scratch("hbase-parquet");
    Measurement time =
        new Readers(runner, peers)
            .hbase(snapshot.name(), "export", files, List.of(snapshot))
            .find(snapshot, "export");
    return time == null
        ? null
        : new Peer(
            time, runner.fingerprint(snapshot.shape(), "parquet", files), LoadSuites.size(files));
  }

  private void compare(String work, @Nullable Peer peer, @Nullable Double sizeLimit, Subject source)
      throws IOException, InterruptedException {
    Path files = workspace.scratch("cairn-parquet");
    Measurement cairn =
        new Readers(runner, peers)
            .cairn(source.name(), "export", files, List.of(source))
            .of(source, "export");
    if (peer == null) {
      report.alone(work, cairn);
      return;
    }
    requireEqual(work, runner.fingerprint(source.shape(), "parquet", files), peer.fingerprint());
    report.speed(work, cairn, peer.time(), TARGET);
    report.size("size of those files", LoadSuites.size(files), peer.bytes(), sizeLimit);
  }
}
