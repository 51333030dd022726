package io.cairn.it.benchmark;

import static io.cairn.it.benchmark.BenchmarkFailure.requireEqual;
import static java.util.Objects.requireNonNull;

import io.cairn.cli.demo.CallRecords.Format;
import io.cairn.it.Jvm;
import io.cairn.it.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The suites that time Spark SQL, warm, on a table with a primary key. */
record SparkSuites(
    Workspace workspace, Runner runner, Inputs inputs, Report report, boolean peers) {
  private static final String SIDES = "io.cairn.it.workload.";
  private static final String SPLITS = String.join(",", Inputs.SPLITS);

  private static final double WRITE_TARGET = 2.5;
  private static final double SORTED_CELLS_TARGET = 4;
  private static final double UPSERTS_TARGET = 1.5;
  private static final double MERGE_TARGET = 2;
  private static final double LOOKUP_TARGET = 1;

  /** What one store did, and the hash of the table that it left. */
  private record Result(String workload, Measurement time, String fingerprint, Path warehouse) {}

  void write() throws IOException, InterruptedException {
    Result cairn = run("write", "CAIRN");
    compare("Spark write, Paimon", cairn, "PAIMON", WRITE_TARGET);
    if (peers) {
      Path files = workspace.scratch("hfiles");
      Jvm hbase = withWorkloads(ReadSuites.WORKLOADS_MODULE);
      Measurement cells =
          requireNonNull(
              runner
                  .warm(
                      "write-cells",
                      hbase,
                      SIDES + "SortedCellsSide",
                      "write",
                      files,
                      parquet(),
                      SPLITS)
                  .get("write"));
      requireEqual(
          "write",
          runner.fingerprint(Shape.CALLS, "cairn", cairn.warehouse().resolve("db/calls")),
          runner.fingerprint(Shape.CALLS, "cairn", files, "--mapping", Inputs.mapping("")));
      report.speed("Spark write, sorted cells", cairn.time(), cells, SORTED_CELLS_TARGET);
    }
  }

  void upserts() throws IOException, InterruptedException {
    Result cairn = run("upserts", "CAIRN");
    compare("wide query after upserts, Paimon", cairn, "PAIMON", UPSERTS_TARGET);
    if (peers) {
      compare("the same, with deletion vectors", cairn, "PAIMON_DELETION_VECTORS", null);
    }
  }

  void merge() throws IOException, InterruptedException {
    compare("MERGE of 1%, Paimon", run("merge", "CAIRN"), "PAIMON", MERGE_TARGET);
  }

  void lookup() throws IOException, InterruptedException {
    Result cairn = run("lookup", "CAIRN");
    compare("20 queries for a key, Paimon", cairn, "PAIMON", LOOKUP_TARGET);
    if (peers) {
      Map<String, Measurement> sorted = sortedParquet("lookup");
      report.speed(
          "20 queries for a key, Parquet", cairn.time(), sorted.get("lookup"), LOOKUP_TARGET);
    }
  }

  private void compare(String work, Result cairn, String store, @Nullable Double target)
      throws IOException, InterruptedException {
    if (!peers) {
      report.alone(cairn.workload(), cairn.time());
      return;
    }
    Result peer = run(cairn.workload(), store);
    requireEqual(work, cairn.fingerprint(), peer.fingerprint());
    report.speed(work, cairn.time(), peer.time(), target);
  }

  /** Has a store do a workload of {@code KeyedSide}. */
  Map<String, Measurement> measure(String workload, String store, Path warehouse)
      throws IOException, InterruptedException {
    String name = workload + "-" + store.toLowerCase(Locale.ROOT);
    return runner.warm(
        name, jvmOf(store), SIDES + "KeyedSide", workload, warehouse, parquet(), SPLITS, store);
  }

  static Jvm jvmOf(String store) throws IOException {
    return store.equals("CAIRN")
        ? Runner.cairn()
        : withWorkloads("integration-tests/benchmark-paimon");
  }

  /** Does a workload of {@code ParquetSide}. */
  Map<String, Measurement> sortedParquet(String workload) throws IOException, InterruptedException {
    Path files = workspace.scratch("sorted");
    return runner.warm(
        workload + "-parquet", Runner.cairn(), SIDES + "ParquetSide", workload, files, parquet());
  }

  private Result run(String workload, String store) throws IOException, InterruptedException {
    Path warehouse = workspace.scratch(workload + "-" + store.toLowerCase(Locale.ROOT));
    Map<String, Measurement> results = measure(workload, store, warehouse);
    return new Result(
        workload,
        requireNonNull(results.get(workload)),
        requireNonNull(results.get("fingerprint")).answer(),
        warehouse);
  }

  private static Jvm withWorkloads(String module) throws IOException {
    return Jvm.on(Project.classes(ReadSuites.WORKLOADS_MODULE), Project.libraries(module));
  }

  Path parquet() throws IOException, InterruptedException {
    return workspace.input(
        "calls-" + inputs.rows() + ".parquet",
        out ->
            runner.once(
                "convert",
                Runner.cairn(),
                SIDES + "ParquetSide",
                List.of(0, out, "convert", inputs.text(Format.CSV))));
  }
}
