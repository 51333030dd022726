package io.cairn.it.benchmark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The suites that compare a table that has grown old or large with one that has not. */
record UpkeepSuites(Workspace workspace, Runner runner, Inputs inputs, Report report) {
  private static final String SIDES = "io.cairn.it.workload.";

  private static final double AGING_LIMIT = 1.5;
  private static final double FILES_LIMIT = 10;
  private static final double COMMITS_LIMIT = 2;

  /** On a fifth of the rows, because the MERGEs that age the table take minutes even so. */
  void aging() throws IOException, InterruptedException {
    Inputs fewer = inputs.withRows(Math.max(Inputs.FEWEST_ROWS, inputs.rows() / 5));
    Path parquet = new SparkSuites(workspace, runner, fewer, report, false).parquet();
    Path tables =
        prepared("AgingSide", "aged-" + fewer.rows(), parquet, String.join(",", Inputs.SPLITS));
    Map<String, Measurement> times = measure("AgingSide", "query", tables);
    for (String query : List.of("wide", "narrow", "lookup", "count")) {
      compare(query + " after 365 MERGEs", times, query + " aged", query + " fresh", AGING_LIMIT);
      compare(
          query + " at its worst", times, query + " worst", query + " fresh_worst", AGING_LIMIT);
    }
  }

  void metadata() throws IOException, InterruptedException {
    Map<String, Measurement> times =
        measure("MetadataSide", "measure", prepared("MetadataSide", "metadata"));
    compare("20,000 plans, 100,000 files", times, "plan large", "plan small", FILES_LIMIT);
    compare("1,024 commits, 100,000 files", times, "commit large", "commit small", FILES_LIMIT);
    compare("1,000 opens, 100,000 commits", times, "open old", "open young", COMMITS_LIMIT);
    report.alone("first open, 100,000 files", requireNonNull(times.get("open large first")));
  }

  private Path prepared(String side, String name, Object... from)
      throws IOException, InterruptedException {
    return workspace.input(
        name,
        out ->
            runner.once(
                name,
                Runner.cairn(),
                SIDES + side,
                Stream.concat(Stream.of(0, out, "prepare"), Stream.of(from)).toList()));
  }

  private Map<String, Measurement> measure(String side, String workload, Path prepared)
      throws IOException, InterruptedException {
    return runner.warm(
        side, Runner.cairn(), SIDES + side, workload, workspace.scratch(side), prepared);
  }

  private void compare(
      String work, Map<String, Measurement> times, String grown, String plain, double limit) {
    Measurement large = requireNonNull(times.get(grown));
    Measurement small = requireNonNull(times.get(plain));
    BenchmarkFailure.requireEqual(work, large.answer(), small.answer());
    report.growth(work, large, small, limit);
  }
}
