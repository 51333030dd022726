package io.cairn.it.benchmark;

import static java.util.Objects.requireNonNull;

import io.cairn.it.Jvm;
import io.cairn.it.benchmark.store.Contender;
import io.cairn.it.benchmark.store.ScaleSide;
import io.cairn.it.benchmark.store.SmallHeap;
import io.cairn.it.benchmark.store.StoreLine;
import io.cairn.it.benchmark.store.StoreSide;
import io.cairn.it.benchmark.store.Trial;
import io.cairn.it.benchmark.store.Trial.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;

/** Times single rows, warm, against HBase's region in process and against RocksDB. */
record StoreSuite(Workspace workspace, Runner runner, Inputs inputs, Report report, boolean peers) {
  private static final long MOST_ROWS = 1_000_000;
  private static final long MOST_ROWS_OF_SHAPES = 150_000;
  private static final Duration LONG_RUN = Duration.ofMillis(600);
  private static final Duration SHORT_RUN = Duration.ofMillis(120);
  private static final Duration HDFS_WARM_UP_RUN = Duration.ofSeconds(1);
  private static final EnumSet<Usage> PLAIN = EnumSet.of(Usage.PLAIN);
  private static final String WARM_UP = "warm-up";
  private static final int SMALL_HEAP_MEGABYTES = 512;
  private static final List<StoreLine> LINES_OF_SHAPES =
      List.of(StoreLine.CACHED, StoreLine.UNCACHED, StoreLine.SCANS, StoreLine.BATCHED);

  void run(List<StoreLine> lines) throws IOException, InterruptedException {
    Inputs some = inputs.withRows(Math.min(inputs.rows(), MOST_ROWS));
    List<StoreLine> compared = lines.stream().filter(line -> line.overHBase() != null).toList();
    if (!compared.isEmpty()) {
      compare(List.of(trial("calls", some, Shape.CALLS, Usage.PLAIN, compared, local())), true);
    }
    if (lines.contains(StoreLine.HEAP)) {
      fillSmallHeap(some, 1);
      fillSmallHeap(some, 10);
    }
    if (lines.contains(StoreLine.SCALE)) {
      readAlone(some, 1);
      readAlone(some, 10);
    }
  }

  /** The other shapes, and {@code calls} in other uses, all in one JVM for each side. */
  void shapes(List<StoreLine> asked) throws IOException, InterruptedException {
    Inputs some = inputs.withRows(Math.min(inputs.rows(), MOST_ROWS_OF_SHAPES));
    List<StoreLine> lines = LINES_OF_SHAPES.stream().filter(asked::contains).toList();
    List<Trial> trials = new ArrayList<>();
    trials.add(trial(WARM_UP, some, Shape.CALLS, Usage.PLAIN, lines, local()));
    for (Shape shape : inputs.shapes()) {
      for (Usage usage : shape == Shape.CALLS ? EnumSet.complementOf(PLAIN) : PLAIN) {
        String name =
            usage == Usage.PLAIN ? shape.toString() : usage.name().toLowerCase(Locale.ROOT);
        trials.add(trial(name, some, shape, usage, lines, local()));
      }
    }
    try (Disk hdfs = Disk.hdfs(workspace)) {
      if (inputs.shapes().contains(Shape.CALLS)) {
        Trial remote =
            trial("hdfs", some, Shape.CALLS, Usage.PLAIN, lines, hdfs.output().toString());
        // The sides share the data node, whose code the first would otherwise find uncompiled.
        trials.add(remote.as(WARM_UP + " hdfs", List.of(StoreLine.UNCACHED), HDFS_WARM_UP_RUN));
        trials.add(remote);
        trials.add(
            trial(
                "small",
                inputs.withRows(Inputs.FEWEST_ROWS),
                Shape.CALLS,
                Usage.PLAIN,
                lines,
                local()));
      }
      compare(trials, false);
    }
  }

  private String local() throws IOException {
    return workspace.scratch("store").toString();
  }

  private static Trial trial(
      String name, Inputs sized, Shape shape, Usage usage, List<StoreLine> lines, String location)
      throws IOException, InterruptedException {
    Duration run = sized.rows() == MOST_ROWS ? LONG_RUN : SHORT_RUN;
    return new Trial(
        name, shape.tsv(sized).file().toString(), shape.schema(), usage, lines, location, run);
  }

  private void compare(List<Trial> trials, boolean headline)
      throws IOException, InterruptedException {

    Map<Contender, Map<String, Measurement>> results = new EnumMap<>(Contender.class);
    for (Contender side : peers ? List.of(Contender.values()) : List.of(Contender.CAIRN)) {
      Trial[] own = trials.stream().filter(side::canRun).toArray(Trial[]::new);
      Path file = Files.write(workspace.scratch("trials"), SerializationUtils.serialize(own));
      results.put(
          side,
          runner.warm(
              "store-" + side,
              Jvm.onThisClasspath(),
              StoreSide.class.getName(),
              side.name(),
              file));
    }
    for (Trial trial : trials) {
      for (StoreLine line :
          trial.name().startsWith(WARM_UP) ? List.<StoreLine>of() : trial.lines()) {
        Map<Contender, Measurement> sides = new EnumMap<>(Contender.class);
        results.forEach(
            (side, all) -> {
              if (side.canRun(trial)) {
                sides.put(side, requireNonNull(all.get(trial.label(line))));
              }
            });
        if (headline) {
          report(line.description(), sides, line.overHBase(), line.overRocksDb());
        } else {
          report(trial.label(line), sides, 2.0, null);
        }
      }
    }
  }

  private void report(
      String work,
      Map<Contender, Measurement> sides,
      @Nullable Double overHBase,
      @Nullable Double overRocksDb) {
    Measurement cairn = requireNonNull(sides.get(Contender.CAIRN));
    if (!peers) {
      report.rate(work, cairn, null, null);
      return;
    }
    sides.forEach(
        (side, result) ->
            BenchmarkFailure.requireEqual(work + " of " + side, cairn.answer(), result.answer()));
    Map.Entry<Contender, Measurement> best =
        sides.entrySet().stream()
            .filter(side -> side.getKey().isHBase())
            .min(Comparator.comparing(side -> side.getValue().medianSeconds()))
            .orElseThrow();
    report.rate(work + ", " + best.getKey(), cairn, best.getValue(), overHBase);
    if (sides.containsKey(Contender.ROCKSDB)) {
      report.rate(
          work + ", " + Contender.ROCKSDB, cairn, sides.get(Contender.ROCKSDB), overRocksDb);
    }
  }

  private void readAlone(Inputs calls, int times) throws IOException, InterruptedException {
    Map<String, Measurement> results =
        runner.warm(
            "store-scale-" + times,
            Jvm.onThisClasspath(),
            ScaleSide.class.getName(),
            calls.tsv().file().toString(),
            workspace.scratch("store"),
            calls.rows(),
            times,
            Shape.CALLS.schema());
    for (StoreLine line : List.of(StoreLine.CACHED, StoreLine.UNCACHED, StoreLine.SCANS)) {
      String work = "%s, %d rows".formatted(line.description(), calls.rows() * times);
      report.rate(work, requireNonNull(results.get(line.toString())), null, null);
    }
  }

  private void fillSmallHeap(Inputs calls, int times) throws IOException, InterruptedException {
    report.alone(
        "%d rows in a %d MB heap".formatted(calls.rows() * times, SMALL_HEAP_MEGABYTES),
        runner.once(
            "store-heap-" + times,
            Jvm.onThisClasspath().with("-Xmx" + SMALL_HEAP_MEGABYTES + "m"),
            SmallHeap.class.getName(),
            List.of(local(), calls.tsv().file(), calls.rows(), times, Shape.CALLS.schema())));
  }
}
