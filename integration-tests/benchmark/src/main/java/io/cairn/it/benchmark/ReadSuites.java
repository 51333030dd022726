package io.cairn.it.benchmark;

import static io.cairn.it.benchmark.BenchmarkFailure.requireEqual;
import static java.util.Objects.requireNonNull;

import io.cairn.it.Jvm;
import io.cairn.it.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The suites that time reads, warm, against HBase's snapshot scanner. */
record ReadSuites(Workspace workspace, Runner runner, Inputs inputs, Report report, boolean peers) {
  static final String WORKLOADS_MODULE = "integration-tests/benchmark-spark";
  static final String CAIRN_SIDE = "io.cairn.it.workload.CairnSide";
  static final String HBASE_SIDE = "io.cairn.it.workload.HBaseSide";

  private static final double WIDE_TARGET = 4;
  private static final double NARROW_TARGET = 5;

  /** Both sides' results by workload. The peer's are empty if it was left out. */
  private record Results(Map<String, Measurement> cairn, Map<String, Measurement> peer) {}

  void queries(Path table) throws IOException, InterruptedException {
    Results results = query("query", "wide,narrow,wide_bytes", CallSnapshot.FAST_DIFF_ZSTD, table);
    compare("wide query", results, "wide", WIDE_TARGET);
    compare("narrow query", results, "narrow", NARROW_TARGET);
    compare("wide query, lengths in bytes", results, "wide_bytes", null);
  }

  void snapshots(List<CallSnapshot> snapshots) throws IOException, InterruptedException {
    for (CallSnapshot snapshot : snapshots) {
      Results results =
          query(
              snapshot.toString(), "wide", snapshot, inputs.snapshot(snapshot), Inputs.mapping(""));
      compare("wide query, " + snapshot, results, "wide", snapshot.target());
    }
  }

  private Results query(String name, String queries, CallSnapshot snapshot, Object... source)
      throws IOException, InterruptedException {
    String workloads = "fingerprint," + queries;
    Path unused = workspace.scratch("unused");
    Results results =
        new Results(
            runner.warm(name + "-cairn", Runner.cairn(), CAIRN_SIDE, workloads, unused, source),
            hbase(name, workloads, snapshot, unused));
    if (peers) {
      requireEqual(
          name,
          requireNonNull(results.cairn().get("fingerprint")).answer(),
          requireNonNull(results.peer().get("fingerprint")).answer());
    }
    return results;
  }

  Map<String, Measurement> hbase(String name, String workloads, CallSnapshot snapshot, Path output)
      throws IOException, InterruptedException {
    if (!peers) {
      return Map.of();
    }
    return runner.warm(
        name + "-hbase",
        Jvm.on(Project.classes(WORKLOADS_MODULE), Project.libraries(WORKLOADS_MODULE)),
        HBASE_SIDE,
        workloads,
        output,
        inputs.snapshot(snapshot),
        workspace.scratch("restored"));
  }

  private void compare(String work, Results results, String workload, @Nullable Double target) {
    report.speed(
        work, requireNonNull(results.cairn().get(workload)), results.peer().get(workload), target);
  }
}
