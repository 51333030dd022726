package io.cairn.it.benchmark;

import io.cairn.it.Jvm;
import io.cairn.it.MiniHBase;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.mapreduce.ImportTsv;
import org.apache.hadoop.hbase.mapreduce.TsvImporterMapper;
import org.apache.hadoop.hbase.mapreduce.TsvImporterTextMapper;
import org.jspecify.annotations.Nullable;

/** ImportTsv at its best. It asks a cluster, idle otherwise, for the regions and the families. */
final class ImportTsvPeer implements Closeable {
  private static final int REHEARSED_ROWS = 100;

  private final Workspace workspace;
  private final Runner runner;
  private final MiniHBase hbase;
  private @Nullable Jvm jvm;

  ImportTsvPeer(Workspace workspace, Runner runner) throws IOException, InterruptedException {
    this.workspace = workspace;
    this.runner = runner;
    this.hbase = new MiniHBase(workspace.scratch("hbase"));
  }

  /** The answer is the {@link Contents} of its files. */
  Measurement time(Tsv tsv, Disk disk) throws IOException, InterruptedException {
    TableName table = SnapshotMaker.createTable(hbase, tsv.shape(), 1);
    if (jvm == null) {
      disk.clearOutput();
      jvm =
          runner.archiving(
              "ImportTsv",
              Jvm.onThisClasspath(),
              ImportTsv.class.getName(),
              arguments(head(tsv), table, disk));
    }
    Measurement load =
        runner.cold(
            tsv.name() + "-hbase",
            jvm,
            ImportTsv.class.getName(),
            arguments(tsv, table, disk),
            disk::clearOutput);
    return load.answering(Contents.of(disk.output(), Load.IMPORTTSV.mapping(tsv.shape())));
  }

  private Tsv head(Tsv tsv) throws IOException {
    try (Stream<String> lines = Files.lines(tsv.file())) {
      Path file = Files.write(workspace.scratch("head.tsv"), lines.limit(REHEARSED_ROWS).toList());
      return new Tsv("head", file, tsv.shape());
    }
  }

  private List<Object> arguments(Tsv tsv, TableName table, Disk disk) throws IOException {
    List<Object> arguments = new ArrayList<>(tsv.options(disk.output()));
    settings(tsv).forEach(setting -> arguments.add("-D" + setting));
    arguments.addAll(List.of(table, disk.input(tsv.file())));
    return arguments;
  }

  private List<String> settings(Tsv tsv) throws IOException {
    // The text mapper is the faster one, but cannot leave out empty fields.
    Class<?> mapper = tsv.shape().sparse() ? TsvImporterMapper.class : TsvImporterTextMapper.class;
    long bytes = Files.size(tsv.file());
    // A buffer larger than the input needs would only take time to clear.
    long sortMegabytes = Math.min(1024, 8 * (bytes >> 20) + 8);
    int slots = Math.min(Runtime.getRuntime().availableProcessors(), tsv.shape().splits.size() + 1);
    return List.of(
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
        "mapreduce.client.progressmonitor.pollinterval=50");
  }

  @Override
  public void close() throws IOException {
    hbase.close();
  }
}
