package io.cairn.it.benchmark;

import io.cairn.it.Jvm;
import io.cairn.it.MiniHBase;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.tool.BulkLoadHFiles;

/** Times scripts of the shell as whole processes, beside a client of a running HBase. */
record ShellSuite(Workspace workspace, Runner runner, Inputs inputs, Report report) {
  private static final double TARGET = 2;
  private static final int KEYS = 2000;

  void run() throws IOException, InterruptedException {
    inputs.onEachDisk(this::compare);
  }

  private void compare(List<Sample> samples, Disk disk) throws IOException, InterruptedException {
    Jvm client = null;
    for (Sample sample : samples) {
      String data = disk.fs().makeQualified(disk.scratch("hbase")).toString();
      try (MiniHBase hbase = new MiniHBase(workspace.scratch("hbase"), data)) {
        String port = hbase.configuration().get(HConstants.ZOOKEEPER_CLIENT_PORT);
        Shape shape = sample.shape();
        Tsv tsv = sample.tsv(inputs);
        Path warehouse = warehouse(tsv, sample.layout(), disk);
        load(tsv, sample.layout(), disk, hbase);
        java.nio.file.Path keys = tsv.keys(workspace, KEYS);
        if (client == null) {
          // This warms the server's code up too.
          List<Object> reads = List.of(port, shape, keys, "count,scan,get");
          client =
              runner.archiving("client", Jvm.onThisClasspath(), ShellWork.class.getName(), reads);
        }
        for (ShellWork work : ShellWork.values()) {
          java.nio.file.Path script = workspace.scratch("script");
          Files.writeString(script, work.script(shape.toString(), Files.readAllLines(keys)));
          Measurement cairn = runner.scripted("shell", List.of("shell", warehouse), script);
          List<Object> arguments = List.of(port, shape, keys, work);
          Measurement peer =
              runner.cold("client", client, ShellWork.class.getName(), arguments, () -> {});
          report.speed(sample.description() + ", " + work, digest(cairn), digest(peer), TARGET);
        }
      }
    }
  }

  /** A table of cells takes any column, but the import of a snapshot would merge its files. */
  private Path warehouse(Tsv tsv, Layout layout, Disk disk)
      throws IOException, InterruptedException {
    Path warehouse = disk.scratch("warehouse");
    String table = warehouse.getName() + "/" + tsv.shape();
    if (layout == Layout.COMPACTED) {
      List<Object> arguments =
          List.of("import", ShapeSnapshot.of(workspace, tsv, layout), disk.scratch(table));
      runner.single().launched("import", arguments, () -> {});
    } else {
      disk.copy(ShapeTable.of(inputs, tsv, layout), table);
    }
    return warehouse;
  }

  private void load(Tsv tsv, Layout layout, Disk disk, MiniHBase hbase)
      throws IOException, InterruptedException {
    TableName name = SnapshotMaker.createTable(hbase, tsv.shape(), layout.versions);
    Path root = disk.copy(ShapeSnapshot.root(ShapeSnapshot.of(workspace, tsv, layout)), "root");
    Path files = disk.fs().makeQualified(StoreFiles.gather(disk, root, tsv.shape()));
    BulkLoadHFiles.create(hbase.configuration()).bulkLoad(name, files);
  }

  private static Measurement digest(Measurement printed) {
    String text = printed.answer();
    return printed.answering(text.length() + " characters with the hash " + text.hashCode());
  }
}
