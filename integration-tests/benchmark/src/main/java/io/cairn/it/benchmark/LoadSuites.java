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
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.mapreduce.ImportTsv;
import org.apache.hadoop.hbase.mapreduce.TsvImporterTextMapper;

/** The suites that time loads, as whole processes. */
record LoadSuites(Workspace workspace, Runner runner, Inputs inputs, Report report, boolean peers) {
  private static final double IMPORT_TARGET = 3;
  private static final int SCALE = 10;
  private static final double SCALE_LIMIT = 12;

  private static final String LAYOUT =
      "--splits "
          + String.join(",", Inputs.SPLITS)
          + " --block-encoding FAST_DIFF --compression ZSTD";

  void imports() throws IOException, InterruptedException {
    Path table = workspace.scratch("table");
    Measurement typed = timeImport("import-cairn", Runner.cairn(), inputs, table);

    Path textFiles = workspace.scratch("cairn-hfiles");
    List<Object> arguments = new ArrayList<>(List.of("importtsv"));
    arguments.addAll(importTsvOptions(textFiles));
    arguments.addAll(List.of((LAYOUT + " --zstd-framing block").split(" ")));
    arguments.addAll(List.of("calls", inputs.text(Format.TSV)));
    Measurement text =
        runner.cold("importtsv-cairn", Runner.cairn(), Runner.CAIRN_MAIN, arguments, textFiles);
    if (!peers) {
      report.alone("import", typed);
      report.alone("importtsv", text);
      return;
    }

    Path peerFiles = workspace.scratch("hbase-hfiles");
    Measurement peer = timeImportTsv(peerFiles);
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
    Inputs more = new Inputs(workspace, inputs.rows() * SCALE);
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
    List<Object> arguments = new ArrayList<>(List.of("import", from.text(Format.CSV), table));
    arguments.addAll(List.of("--key", CallRecords.KEY, "--schema", CallRecords.DDL));
    arguments.addAll(List.of(LAYOUT.split(" ")));
    return arguments;
  }

  private static List<String> importTsvOptions(Path output) {
    String columns =
        CallRecords.COLUMNS.stream()
            .map(
                name -> name.equals(CallRecords.KEY) ? "HBASE_ROW_KEY" : Inputs.FAMILY + ":" + name)
            .collect(Collectors.joining(","));
    return List.of("-Dimporttsv.columns=" + columns, "-Dimporttsv.bulk.output=" + output);
  }

  /** ImportTsv at its best. It asks a cluster, idle otherwise, for the regions and the family. */
  private Measurement timeImportTsv(Path output) throws IOException, InterruptedException {
    Path tsv = inputs.text(Format.TSV);
    int cores = Runtime.getRuntime().availableProcessors();
    int slots = Math.min(cores, Inputs.SPLITS.size() + 1);
    try (MiniHBase hbase = new MiniHBase(workspace.scratch("hbase"))) {
      List<Object> arguments = new ArrayList<>(importTsvOptions(output));
      for (String setting :
          List.of(
              "importtsv.mapper.class=" + TsvImporterTextMapper.class.getName(),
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
              "mapreduce.input.fileinputformat.split.minsize=" + (Files.size(tsv) / slots + 1),
              "mapreduce.task.io.sort.mb=" + 1024 / slots,
              "mapreduce.map.sort.spill.percent=0.99",
              "mapreduce.reduce.memory.totalbytes=" + (2L << 30) / slots,
              "mapreduce.reduce.input.buffer.percent=0.7",
              "mapreduce.client.progressmonitor.pollinterval=50")) {
        arguments.add("-D" + setting);
      }
      arguments.addAll(List.of(SnapshotMaker.createTable(hbase), tsv));
      return runner.cold(
          "import-hbase", Jvm.onThisClasspath(), ImportTsv.class.getName(), arguments, output);
    }
  }
}
