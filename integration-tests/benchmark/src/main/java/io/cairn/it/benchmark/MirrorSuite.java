package io.cairn.it.benchmark;

import static io.cairn.it.benchmark.BenchmarkFailure.requireEqual;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Times queries on a table with a mirror: fresh, and after 1% of its rows have changed. */
record MirrorSuite(SparkSuites spark, ReadSuites reads) {
  private static final double PARQUET_LIMIT = 1.25;
  private static final double FRESH_TARGET = 15;
  private static final double CHANGED_TARGET = 8;
  private static final double PAIMON_TARGET = 1;

  void run() throws IOException, InterruptedException {
    Report report = spark.report();
    Path warehouse = spark.workspace().scratch("mirror-cairn");
    Map<String, Measurement> cairn = spark.measure("mirror", "CAIRN", warehouse);
    Path table = warehouse.resolve("db/calls");
    report.alone("making the mirror", of(cairn, "refresh"));
    report.size(
        "size of the mirror, against the HFiles",
        LoadSuites.size(table.resolve("_cairn/mirror")),
        LoadSuites.size(table.resolve("data")),
        null);
    if (!spark.peers()) {
      List.of("narrow", "wide", "changed").forEach(name -> report.alone(name, of(cairn, name)));
      return;
    }

    Map<String, Measurement> parquet = spark.sortedParquet("scan");
    report.time("narrow query, Parquet", of(cairn, "narrow"), of(parquet, "narrow"), PARQUET_LIMIT);
    report.time("wide query, Parquet", of(cairn, "wide"), of(parquet, "wide"), null);

    Measurement scanner = reads.scanner("narrow");
    report.speed("narrow query, HBase", of(cairn, "narrow"), scanner, FRESH_TARGET);
    // The scanner keeps its best case, a compacted table. Paimon vouches for the changed answer.
    Measurement changed = of(cairn, "changed");
    report.speed(
        "1% changed, HBase unchanged",
        new Measurement(changed.nanos(), changed.peakBytes(), scanner.answer()),
        scanner,
        CHANGED_TARGET);
    compare("1% changed, Paimon", cairn, "PAIMON");
    compare("the same, with deletion vectors", cairn, "PAIMON_DELETION_VECTORS");
  }

  private void compare(String work, Map<String, Measurement> cairn, String store)
      throws IOException, InterruptedException {
    Map<String, Measurement> peer =
        spark.measure("changed", store, spark.workspace().scratch("mirror-paimon"));
    requireEqual(work, of(cairn, "fingerprint").answer(), of(peer, "fingerprint").answer());
    spark.report().speed(work, of(cairn, "changed"), of(peer, "changed"), PAIMON_TARGET);
  }

  private static Measurement of(Map<String, Measurement> results, String workload) {
    return requireNonNull(results.get(workload));
  }
}
