package io.cairn.it.benchmark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Every way in which Spark writes or changes a table, on each shape and layout, small and at full
 * size.
 */
record StatementsSuite(SparkSuites spark) {
  private static final String SIDE = "io.cairn.it.workload.StatementsSide";

  /** In the order in which they run. The first two start from an empty table. */
  enum Statement {
    INSERT,
    SAVE,
    MERGE,
    MERGE_INTO,
    UPDATE,
    DELETE,
    STREAM;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Three runs of these change 18% of the rows, and so make each kind of compaction due. */
  private static final List<Statement> CYCLE =
      List.of(Statement.UPDATE, Statement.DELETE, Statement.STREAM);

  void run(List<Statement> statements) throws IOException, InterruptedException {
    spark.inputs().onEachDisk((samples, disk) -> compare(statements, samples, disk));
  }

  private void compare(List<Statement> statements, List<Sample> samples, Disk disk)
      throws IOException, InterruptedException {
    Map<String, Measurement> cairn = measure("CAIRN", statements, samples, disk);
    Map<String, Measurement> paimon =
        spark.peers() ? measure("PAIMON", statements, samples, disk) : Map.of();
    for (Sample sample : samples) {
      for (String size : List.of("small", "full")) {
        String table = sample.description() + " " + size + " ";
        if (spark.peers()) {
          BenchmarkFailure.requireEqual(
              table.strip(),
              answer(cairn, table + "fingerprint"),
              answer(paimon, table + "fingerprint"));
        }
        for (Statement statement : statements) {
          String work = table + statement;
          spark.report().speed(work, requireNonNull(cairn.get(work)), paimon.get(work), null);
        }
        if (statements.containsAll(CYCLE)) {
          Measurement peer = spark.peers() ? cycle(paimon, table) : null;
          spark.report().speed(table + "cycle", cycle(cairn, table), peer, null);
        }
      }
    }
  }

  /** The sum of all runs, for a median leaves out the one that a compaction follows. */
  private static Measurement cycle(Map<String, Measurement> results, String table) {
    Measurement runs =
        CYCLE.stream()
            .map(statement -> requireNonNull(results.get(table + statement)))
            .reduce(Measurement::plus)
            .orElseThrow();
    long nanos = runs.nanos().stream().mapToLong(Long::longValue).sum();
    return new Measurement(List.of(nanos), runs.peakBytes(), runs.answer());
  }

  private static String answer(Map<String, Measurement> results, String work) {
    return requireNonNull(results.get(work)).answer();
  }

  private Map<String, Measurement> measure(
      String store, List<Statement> statements, List<Sample> samples, Disk disk)
      throws IOException, InterruptedException {
    Inputs inputs = spark.inputs();
    List<Object> arguments =
        new ArrayList<>(List.of(store, inputs.isLarge() ? 0 : 1, disk.scratch("warehouse")));
    for (Sample sample : samples) {
      Shape shape = sample.shape();
      Layout layout = sample.layout();
      arguments.add(sample.description());
      arguments.add(inputs.copy(sample.tsv(inputs), "parquet"));
      arguments.add(String.join(",", shape.splits));
      arguments.add(
          shape.columns.stream()
              .filter(column -> !column.family().equals(Inputs.FAMILY))
              .map(column -> column.name() + "=" + column.family())
              .collect(joining(",")));
      arguments.add(layout.files);
      arguments.add(layout.versions);
      arguments.add(layout == Layout.DELETED ? Layout.IS_DELETED : "");
    }
    String name = "statements-" + store.toLowerCase(Locale.ROOT);
    return spark
        .runner()
        .warm(
            name,
            SparkSuites.jvmOf(store),
            SIDE,
            statements.stream().map(Statement::toString).collect(joining(",")),
            spark.workspace().scratch(name),
            arguments.toArray());
  }
}
