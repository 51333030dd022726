package io.cairn.it.benchmark;

import io.cairn.it.Jvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.regionserver.CompactionTool;
import org.apache.hadoop.hbase.snapshot.SnapshotDescriptionUtils;
import org.apache.hadoop.hbase.snapshot.SnapshotManifest;
import org.apache.hadoop.hbase.util.CommonFSUtils;
import org.apache.hadoop.hbase.util.FSTableDescriptors;
import org.jspecify.annotations.Nullable;

/** HBase's own command for compacting a table that no server has open, with a task on each core. */
final class CompactionToolPeer {
  private final Workspace workspace;
  private final Runner runner;
  private @Nullable Jvm jvm;

  CompactionToolPeer(Workspace workspace, Runner runner) {
    this.workspace = workspace;
    this.runner = runner;
  }

  /** The options of a job that has a map slot for each core, and is not kept waiting. */
  static List<String> localJob(Workspace workspace) throws IOException {
    return List.of(
        "-Dhadoop.tmp.dir=" + workspace.scratch("hadoop-tmp"),
        "-Dmapreduce.local.map.tasks.maximum=" + Runtime.getRuntime().availableProcessors(),
        "-Dmapreduce.client.completion.pollinterval=50",
        "-Dmapreduce.client.progressmonitor.pollinterval=50");
  }

  /** Compacts a copy of a snapshot's regions. The answer is the {@link Contents} of its files. */
  Measurement time(Tsv tsv, Path snapshot) throws IOException, InterruptedException {
    File root = workspace.scratch("hbase-root").toFile();
    Configuration conf = HBaseConfiguration.create();
    FileSystem fs = FileSystem.getLocal(conf).getRaw();
    var folder = new org.apache.hadoop.fs.Path(snapshot.toUri());
    TableDescriptor descriptor =
        SnapshotManifest.open(
                conf, fs, folder, SnapshotDescriptionUtils.readSnapshotInfo(fs, folder))
            .getTableDescriptor();
    var table =
        CommonFSUtils.getTableDir(
            new org.apache.hadoop.fs.Path(root.toURI()), descriptor.getTableName());
    List<Object> arguments = new ArrayList<>(localJob(workspace));
    arguments.addAll(
        List.of(
            "-Dhbase.rootdir=" + root.toURI(),
            "-Dhbase.hstore.compaction.max=" + Integer.MAX_VALUE,
            "-Dhbase.hregion.memstore.mslab.enabled=false",
            "-mapred",
            "-major",
            "-compactOnce",
            table));
    Runner.Reset copy =
        () -> {
          FileUtils.deleteDirectory(root);
          FileUtils.copyDirectory(ShapeSnapshot.root(snapshot).toFile(), root);
          FSTableDescriptors.createTableDescriptorForTableDirectory(fs, table, descriptor, true);
        };
    String name = tsv.name() + "-CompactionTool";
    if (jvm == null) {
      copy.run();
      jvm =
          runner.archiving(name, Jvm.onThisClasspath(), CompactionTool.class.getName(), arguments);
    }
    Measurement tool = runner.cold(name, jvm, CompactionTool.class.getName(), arguments, copy);
    Path files = StoreFiles.gather(Path.of(table.toUri()), tsv.shape(), workspace);
    return tool.answering(Contents.of(files, tsv.shape().mapping("")));
  }
}
