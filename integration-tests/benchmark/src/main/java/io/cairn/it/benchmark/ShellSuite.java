package io.cairn.it.benchmark;

import io.cairn.it.Jvm;
import io.cairn.it.MiniHBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.tool.BulkLoadHFiles;

/** Times scripts of the shell as whole processes, beside a client of a running HBase. */
record ShellSuite(Workspace workspace, Runner runner, Inputs inputs, Report report) {
  private static final double TARGET = 2;
  private static final int KEYS = 2000;

  void run() throws IOException, InterruptedException {
    try (MiniHBase hbase = new MiniHBase(workspace.scratch("hbase"))) {
      String port = hbase.configuration().get(HConstants.ZOOKEEPER_CLIENT_PORT);
      Jvm client = null;
      for (Shape shape : inputs.shapes()) {
        Tsv tsv = shape.tsv(inputs);
        Path warehouse = load(tsv, hbase);
        Path keys = tsv.keys(workspace, KEYS);
        if (client == null) {
          // This warms the server up too.
          List<Object> reads = List.of(port, shape, keys, "count,scan,get");
          client =
              runner.archiving("client", Jvm.onThisClasspath(), ShellWork.class.getName(), reads);
        }
        for (ShellWork work : ShellWork.values()) {
          Path script = workspace.scratch("script");
          Files.writeString(script, work.script(shape.toString(), Files.readAllLines(keys)));
          Measurement cairn = runner.scripted("shell", List.of("shell", warehouse), script);
          List<Object> arguments = List.of(port, shape, keys, work);
          Measurement peer =
              runner.cold("client", client, ShellWork.class.getName(), arguments, () -> {});
          report.speed(shape.description + ", " + work, digest(cairn), digest(peer), TARGET);
        }
      }
    }
  }

  /** Gives both sides the cells of one snapshot, and returns Cairn's warehouse. */
  private Path load(Tsv tsv, MiniHBase hbase) throws IOException, InterruptedException {
    Path snapshot = ShapeSnapshot.of(workspace, tsv, Layout.COMPACTED);
    Path warehouse = workspace.scratch("warehouse");
    Path table = warehouse.resolve(tsv.shape().toString());
    runner.single().launched("import", List.of("import", snapshot, table), () -> {});

    TableName name = SnapshotMaker.createTable(hbase, tsv.shape());
    Path files = StoreFiles.gather(ShapeSnapshot.root(snapshot), tsv.shape(), workspace);
    BulkLoadHFiles.create(hbase.configuration())
        .bulkLoad(name, new org.apache.hadoop.fs.Path(files.toUri()));
    return warehouse;
  }

  private static Measurement digest(Measurement printed) {
    String text = printed.answer();
    return printed.answering(text.length() + " characters with the hash " + text.hashCode());
  }
}
