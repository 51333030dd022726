package io.cairn.it.benchmark;

import static io.cairn.it.benchmark.BenchmarkFailure.requireEqual;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Takes a table of each shape and layout through the commands, as whole processes in a small heap,
 * beside HBase's own program where it has one. With no peers, it is beside a tenth of the rows.
 */
record CommandsSuite(
    Workspace workspace, Runner runner, Inputs inputs, Report report, boolean peers) {
  private static final double TARGET = 2;
  private static final int SCALE = 10;
  private static final double SCALE_LIMIT = 12;
  private static final String SMALL_HEAP = "-Xmx512m";

  void run() throws IOException, InterruptedException {
    inputs.onEachDisk(this::compare);
  }

  private void compare(List<Sample> samples, Disk disk) throws IOException, InterruptedException {
    CommandPeers hbase = peers ? new CommandPeers(workspace, runner, inputs, disk) : null;
    Inputs fewer = inputs.withRows(inputs.rows() / SCALE);
    for (Sample sample : samples) {
      Tsv tsv = sample.tsv(inputs);
      Layout layout = sample.layout();
      Map<String, Measurement> others =
          hbase == null ? time(sample.tsv(fewer), layout, disk) : hbase.time(tsv, layout);
      time(tsv, layout, disk)
          .forEach(
              (command, cairn) ->
                  report(sample.description() + ", " + command, cairn, others.get(command)));
    }
  }

  private void report(String work, Measurement cairn, @Nullable Measurement other) {
    if (peers) {
      report.speed(work, cairn, other, TARGET);
    } else {
      report.growth(work, cairn, requireNonNull(other), SCALE_LIMIT);
    }
  }

  /** A command changes the table, so it is the whole sequence that is repeated. */
  private Map<String, Measurement> time(Tsv tsv, Layout layout, Disk disk)
      throws IOException, InterruptedException {
    Map<String, Measurement> times = new LinkedHashMap<>();
    for (int run = 0; run < runner.runs(); run++) {
      timeOnce(tsv, layout, disk)
          .forEach((command, time) -> times.merge(command, time, Measurement::plus));
    }
    return times;
  }

  private Map<String, Measurement> timeOnce(Tsv tsv, Layout layout, Disk disk)
      throws IOException, InterruptedException {
    Path table = disk.copy(ShapeTable.of(inputs, tsv, layout), "table");
    Path hfiles = disk.scratch("hfiles");
    Path replica = disk.scratch("replica");
    String mapping = tsv.shape().mapping("");
    Contents loaded = Contents.of(table, mapping);

    Map<String, Measurement> times = new LinkedHashMap<>();
    times.put("verify", cairn("verify", table));
    times.put("replicate", cairn("replicate", table, replica).answering(loaded));
    times.put(
        "export hfiles",
        cairn(
            "export",
            table,
            hfiles,
            "--format=hfiles",
            "--zstd-framing=block",
            "--mapping",
            mapping));
    Path parquet = disk.scratch("parquet");
    Measurement byJar = hadoopJar("export", table, parquet, "--compression=zstd");
    Measurement export = cairn("export", table, disk.scratch("parquet"), "--compression=zstd");
    // The two run the same code, and reading their files takes longer than writing them.
    String exported = peers ? runner.fingerprint(tsv.shape(), "parquet", parquet) : "";
    times.put("export", export.answering(exported));
    times.put("hadoop jar export", byJar.answering(exported));
    times.put("compact", cairn("compact", table, "--major").answering(loaded));
    times.put("mirror", cairn("mirror", table));
    times.put("index", cairn("index", table, tsv.shape().columns.get(0).name()));
    times.put("vacuum", cairn("vacuum", table, "--retention=0"));

    for (Path copy : List.of(table, replica, hfiles)) {
      requireEqual(copy.toString(), Contents.of(copy, mapping).toString(), loaded.toString());
    }
    return times;
  }

  private Measurement cairn(Object... arguments) throws IOException, InterruptedException {
    return runner
        .single()
        .launched("command", List.of(arguments), () -> {}, SMALL_HEAP)
        .answering("");
  }

  private Measurement hadoopJar(Object... arguments) throws IOException, InterruptedException {
    return runner.single().hadoopJar("command", List.of(arguments), () -> {}, SMALL_HEAP);
  }
}
