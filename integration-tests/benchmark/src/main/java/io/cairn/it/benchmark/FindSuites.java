package io.cairn.it.benchmark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The suites that find a few rows of many: by a secondary index, and by a lookup join. */
record FindSuites(SparkSuites spark) {
  private static final String SIDES = "io.cairn.it.workload.";
  private static final double INDEX_TARGET = 5;
  private static final double RANGE_TARGET = 5;
  private static final double SCATTERED_TARGET = 1;

  void index() throws IOException, InterruptedException {
    Map<String, Measurement> indexed = find("indexed", "account");
    Map<String, Measurement> scanned = spark.peers() ? find("scanned", "") : Map.of();
    compare("10 Spark queries, no index", "spark", indexed, scanned, INDEX_TARGET);
    compare("a Java scan, no index", "java", indexed, scanned, INDEX_TARGET);
    compare("write, no index", "write", indexed, scanned, null);
  }

  private Map<String, Measurement> find(String name, String columns)
      throws IOException, InterruptedException {
    return spark
        .runner()
        .warm(
            "index-" + name,
            Runner.cairn(),
            SIDES + "IndexSide",
            "all",
            spark.workspace().scratch(name),
            spark.parquet(),
            String.join(",", Inputs.SPLITS),
            columns);
  }

  void join() throws IOException, InterruptedException {
    Map<String, Measurement> lookups = join("LOOKUP", "range,scattered,dense");
    Map<String, Measurement> parquet = spark.peers() ? join("PARQUET", "range") : Map.of();
    Map<String, Measurement> scans = spark.peers() ? join("SCAN", "scattered,dense") : Map.of();
    compare("0.1% in one range, Parquet", "range", lookups, parquet, RANGE_TARGET);
    compare("0.1% scattered, plain join", "scattered", lookups, scans, SCATTERED_TARGET);
    compare("1% scattered, plain join", "dense", lookups, scans, SCATTERED_TARGET);

    List<String> lists = List.of("scattered", "dense", "scattered-narrow", "dense-narrow");
    String all = String.join(",", lists);
    Map<String, Measurement> mirrorLookups = join("LOOKUP_WITH_MIRROR", all);
    Map<String, Measurement> mirrorScans = spark.peers() ? join("SCAN_WITH_MIRROR", all) : Map.of();
    for (String list : lists) {
      compare(list + ", with a mirror", list, mirrorLookups, mirrorScans, SCATTERED_TARGET);
    }
  }

  private Map<String, Measurement> join(String how, String lists)
      throws IOException, InterruptedException {
    Runner runner = spark.runner();
    String side = SIDES + "JoinSide";
    long rows = 10 * spark.inputs().rows();
    Path inputs =
        spark
            .workspace()
            .input(
                "mirrored-accounts-" + rows,
                out ->
                    runner.once(
                        "accounts", Runner.cairn(), side, List.of(0, out, "prepare", rows)));
    String name = "join-" + how.toLowerCase(Locale.ROOT);
    return runner.warm(
        name, Runner.cairn(), side, lists, spark.workspace().scratch(name), inputs, how);
  }

  private void compare(
      String work,
      String workload,
      Map<String, Measurement> cairn,
      Map<String, Measurement> peer,
      @Nullable Double target) {
    spark.report().speed(work, requireNonNull(cairn.get(workload)), peer.get(workload), target);
  }
}
