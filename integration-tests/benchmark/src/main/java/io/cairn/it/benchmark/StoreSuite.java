package io.cairn.it.benchmark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.cairn.cli.demo.CallRecords.Format;
import io.cairn.it.Jvm;
import io.cairn.it.benchmark.store.Contender;
import io.cairn.it.benchmark.store.SmallHeap;
import io.cairn.it.benchmark.store.StoreLine;
import io.cairn.it.benchmark.store.StoreSide;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Times single rows, warm, against HBase's region in process and against RocksDB. */
record StoreSuite(Workspace workspace, Runner runner, Inputs inputs, Report report, boolean peers) {
  private static final long MOST_ROWS = 1_000_000;
  private static final int SMALL_HEAP_MEGABYTES = 512;

  void run(List<StoreLine> lines) throws IOException, InterruptedException {
    long rows = Math.min(inputs.rows(), MOST_ROWS);
    Path calls = inputs.withRows(rows).text(Format.TSV);
    List<StoreLine> compared = lines.stream().filter(line -> line != StoreLine.HEAP).toList();
    if (!compared.isEmpty()) {
      compare(compared, calls);
    }
    if (lines.contains(StoreLine.HEAP)) {
      fillSmallHeap(calls, rows, 1);
      fillSmallHeap(calls, rows, 10);
    }
  }

  private void compare(List<StoreLine> lines, Path calls) throws IOException, InterruptedException {
    Map<Contender, Map<String, Measurement>> results = new EnumMap<>(Contender.class);
    for (Contender side : peers ? List.of(Contender.values()) : List.of(Contender.CAIRN)) {
      results.put(
          side,
          runner.warm(
              "store-" + side,
              Jvm.onThisClasspath(),
              StoreSide.class.getName(),
              lines.stream().map(StoreLine::name).collect(joining(",")),
              workspace.scratch("store"),
              side.name(),
              calls));
    }
    for (StoreLine line : lines) {
      Map<Contender, Measurement> sides = new EnumMap<>(Contender.class);
      results.forEach((side, all) -> sides.put(side, requireNonNull(all.get(line.name()))));
      report(line, sides);
    }
  }

  private void report(StoreLine line, Map<Contender, Measurement> sides) {
    Measurement cairn = requireNonNull(sides.get(Contender.CAIRN));
    if (!peers) {
      report.rate(line.description(), cairn, null, null);
      return;
    }
    sides.forEach(
        (side, result) ->
            BenchmarkFailure.requireEqual(line + " of " + side, cairn.answer(), result.answer()));
    Map.Entry<Contender, Measurement> best =
        sides.entrySet().stream()
            .filter(side -> side.getKey().isHBase())
            .min(Comparator.comparing(side -> side.getValue().medianSeconds()))
            .orElseThrow();
    report.rate(
        line.description() + ", " + best.getKey(), cairn, best.getValue(), line.overHBase());
    report.rate(
        line.description() + ", " + Contender.ROCKSDB,
        cairn,
        sides.get(Contender.ROCKSDB),
        line.overRocksDb());
  }

  private void fillSmallHeap(Path calls, long rows, int times)
      throws IOException, InterruptedException {
    report.alone(
        "%d rows in a %d MB heap".formatted(rows * times, SMALL_HEAP_MEGABYTES),
        runner.once(
            "store-heap-" + times,
            Jvm.onThisClasspath().with("-Xmx" + SMALL_HEAP_MEGABYTES + "m"),
            SmallHeap.class.getName(),
            List.of(workspace.scratch("store"), calls, rows, times)));
  }
}
