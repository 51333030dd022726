package io.cairn.it.benchmark;

import static io.cairn.it.benchmark.BenchmarkFailure.requireEqual;

import io.cairn.cli.demo.CallRecords;
import io.cairn.cli.demo.CallRecords.Format;
import io.cairn.it.Jvm;
import io.cairn.it.MiniHBase;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.mapreduce.ImportTsv;
import org.apache.hadoop.hbase.mapreduce.TsvImporterMapper;
import org.apache.hadoop.hbase.mapreduce.TsvImporterTextMapper;

/** The suites that time loads, as whole processes. */
record LoadSuites(Workspace workspace, Runner runner, Inputs inputs, Report report, boolean peers) {
  private static final double IMPORT_TARGET = 3;
  private static final int SCALE = 10;
  private static final double SCALE_LIMIT = 12;

  static final String FAMILY_OPTIONS = "--block-encoding FAST_DIFF --compression ZSTD";

  private static String layout(Shape shape) {
    return "--splits " + String.join(",", shape.splits) + " " + FAMILY_OPTIONS;
  }

  void imports() throws IOException, InterruptedException {
    Path table = workspace.scratch("table");
    Measurement typed = timeImport("import-cairn", Runner.cairn(), inputs, table);

    Path textFiles = workspace.scratch("cairn-hfiles");
    Measurement text = timeCairnImportTsv(inputs.tsv(), textFiles);
    if (!peers) {
      report.alone("import", typed);
      report.alone("importtsv", text);
      return;
    }

    Path peerFiles = workspace.scratch("hbase-hfiles");
    Measurement peer = timeImportTsv(inputs.tsv(), peerFiles);
    String[] asText = {"--mapping", Inputs.mapping("#s")};
    String expected = runner.fingerprint("cairn", peerFiles, asText);
    requireEqual("import", runner.fingerprint("cairn", table), expected);
    requireEqual("importtsv", runner.fingerprint("cairn", textFiles, asText), expected);
    report.speed("import", typed, peer, IMPORT_TARGET);
    report.speed("importtsv", text, peer, IMPORT_TARGET);
    report.size("importtsv, size of the files", size(textFiles), size(peerFiles), null);
  }

  void scale() throws IOException, InterruptedException {
    Jvm smallHeap = Runner.cairn().with("-Xmx1g");
    Inputs more = inputs.withRows(inputs.rows() * SCALE);
    Path table = workspace.scratch("table");
    Measurement small = timeImport("scale-small", smallHeap, inputs, table);
    Measurement large = timeImport("scale-large", smallHeap, more, table);
    requireEqual(
        "scale", runner.fingerprint("cairn", table).split(",")[0], "{\"rows\":" + more.rows());
    report.alone("import in a 1 GB heap", small);
    report.growth("the same with " + SCALE + " times the rows", large, small, SCALE_LIMIT);
  }

  /** A table for other suites to read, written by the code under test. */
  Path table() throws IOException, InterruptedException {
    Path table = workspace.scratch("table");
    runner.once("table", Runner.cairn(), Runner.CAIRN_MAIN, importArguments(inputs, table));
    return table;
  }

  /** The same in so many even regions. */
  Path table(int regions) throws IOException, InterruptedException {
    Path table = workspace.scratch("table");
    String layout = "--regions " + regions + " " + FAMILY_OPTIONS;
    runner.once("table", Runner.cairn(), Runner.CAIRN_MAIN, importArguments(inputs, table, layout));
    return table;
  }

  /** A typed table of any shape, at a path of its own. */
  Path table(Tsv tsv) throws IOException, InterruptedException {
    Path table = workspace.scratch(tsv.name());
    List<Object> arguments = new ArrayList<>(List.of("import", tsv.file(), table, "--no-header"));
    arguments.addAll(List.of("--key", Shape.KEY, "--schema", tsv.shape().schema()));
    arguments.addAll(List.of(layout(tsv.shape()).split(" ")));
    runner.once("table", Runner.cairn(), Runner.CAIRN_MAIN, arguments);
    return table;
  }

  static long size(Path folder) {
    return FileUtils.listFiles(folder.toFile(), null, true).stream()
        .filter(file -> !file.getName().endsWith(".crc"))
        .mapToLong(File::length)
        .sum();
  }

  private Measurement timeImport(String name, Jvm jvm, Inputs from, Path table)
      throws IOException, InterruptedException {
    return runner.cold(name, jvm, Runner.CAIRN_MAIN, importArguments(from, table), table);
  }

  private static List<Object> importArguments(Inputs from, Path table)
      throws IOException, InterruptedException {
    return importArguments(from, table, layout(Shape.CALLS));
  }

  private static List<Object> importArguments(Inputs from, Path table, String layout)
      throws IOException, InterruptedException {
    List<Object> arguments = new ArrayList<>(List.of("import", from.text(Format.CSV), table));
    arguments.addAll(List.of("--key", CallRecords.KEY, "--schema", CallRecords.DDL));
    arguments.addAll(List.of(layout.split(" ")));
    return arguments;
  }

  Measurement timeCairnImportTsv(Tsv tsv, Path output) throws IOException, InterruptedException {
    List<Object> arguments = new ArrayList<>(List.of("importtsv"));
    arguments.addAll(tsv.options(output));
    arguments.addAll(List.of((layout(tsv.shape()) + " --zstd-framing block").split(" ")));
    arguments.addAll(List.of("calls", tsv.file()));
    return runner.cold(tsv.name() + "-cairn", Runner.cairn(), Runner.CAIRN_MAIN, arguments, output);
  }

  /** ImportTsv at its best. It asks a cluster, idle otherwise, for the regions and the family. */
  Measurement timeImportTsv(Tsv tsv, Path output) throws IOException, InterruptedException {
    // The text mapper is the faster one, but cannot leave out empty fields.
    Class<?> mapper = tsv.shape().sparse() ? TsvImporterMapper.class : TsvImporterTextMapper.class;
    long bytes = Files.size(tsv.file());
    // A buffer larger than the input needs would only take time to clear.
    long sortMegabytes = Math.min(1024, 8 * (bytes >> 20) + 8);
    int cores = Runtime.getRuntime().availableProcessors();
    int slots = Math.min(cores, Inputs.SPLITS.size() + 1);
    try (MiniHBase hbase = new MiniHBase(workspace.scratch("hbase"))) {
      List<Object> arguments = new ArrayList<>(tsv.options(output));
      for (String setting :
          List.of(
              "importtsv.mapper.class=" + mapper.getName(),
              HConstants.ZOOKEEPER_CLIENT_PORT
                  + "="
                  + hbase.configuration().get(HConstants.ZOOKEEPER_CLIENT_PORT),
              "hbase.fs.tmp.dir=" + workspace.scratch("hbase-tmp"),
              "hadoop.tmp.dir=" + workspace.scratch("hadoop-tmp"),
              // No look-ups from the tasks.
              "hbase.mapreduce.visibility.expression.resolver.class=" + NoLabels.class.getName(),
              "hbase.bulkload.locality.sensitive.enabled=false",
              // One map a slot, which spills once; the reducers' input stays in memory.
              "mapreduce.local.map.tasks.maximum=" + slots,
              "mapreduce.local.reduce.tasks.maximum=" + slots,
              "mapreduce.input.fileinputformat.split.minsize=" + (bytes / slots + 1),
              "mapreduce.task.io.sort.mb=" + sortMegabytes / slots,
              "mapreduce.map.sort.spill.percent=0.99",
              "mapreduce.reduce.memory.totalbytes=" + (2L << 30) / slots,
              "mapreduce.reduce.input.buffer.percent=0.7",
              "mapreduce.client.completion.pollinterval=50",
              "mapreduce.client.progressmonitor.pollinterval=50")) {
        arguments.add("-D" + setting);
      }
      arguments.addAll(List.of(SnapshotMaker.createTable(hbase, tsv.shape()), tsv.file()));
      return runner.cold(
          tsv.name() + "-hbase",
          Jvm.onThisClasspath(),
          ImportTsv.class.getName(),
          arguments,
          output);
    }
  }
}
