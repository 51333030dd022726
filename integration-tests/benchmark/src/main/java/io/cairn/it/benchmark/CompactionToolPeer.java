package io.cairn.it.benchmark;

import io.cairn.it.Jvm;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.regionserver.CompactionTool;
import org.apache.hadoop.hbase.snapshot.SnapshotDescriptionUtils;
import org.apache.hadoop.hbase.snapshot.SnapshotManifest;
import org.apache.hadoop.hbase.util.CommonFSUtils;
import org.apache.hadoop.hbase.util.FSTableDescriptors;
import org.apache.hadoop.hbase.util.FSUtils;
import org.apache.hadoop.util.ToolRunner;
import org.jspecify.annotations.Nullable;

/** HBase's own command for compacting a table that no server has open, with a task on each core. */
final class CompactionToolPeer {
  private static final String ROOT = "hbase-root";

  /**
   * The tool for each region of a table, on all cores. Its own {@code -mapred} fails in a local job
   * runner if the table is on HDFS. The table is the last argument.
   */
  public static final class EachRegion {
    private EachRegion() {}

    public static void main(String[] arguments) throws IOException {
      Path table = new Path(arguments[arguments.length - 1]);
      List<Path> regions = FSUtils.getRegionDirs(table.getFileSystem(new Configuration()), table);
      System.exit(regions.parallelStream().allMatch(region -> compact(arguments, region)) ? 0 : 1);
    }

    private static boolean compact(String[] arguments, Path region) {
      String[] own = arguments.clone();
      own[own.length - 1] = region.toString();
      try {
        return ToolRunner.run(HBaseConfiguration.create(), new CompactionTool(), own) == 0;
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private final Workspace workspace;
  private final Runner runner;
  private final Disk disk;
  private @Nullable Jvm jvm;

  CompactionToolPeer(Workspace workspace, Runner runner, Disk disk) {
    this.workspace = workspace;
    this.runner = runner;
    this.disk = disk;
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
  Measurement time(Tsv tsv, java.nio.file.Path snapshot) throws IOException, InterruptedException {
    FileSystem fs = disk.fs();
    Path root = fs.makeQualified(disk.scratch(ROOT));
    Configuration conf = HBaseConfiguration.create();
    Path folder = fs.makeQualified(disk.snapshot(snapshot));
    TableDescriptor descriptor =
        SnapshotManifest.open(
                conf, fs, folder, SnapshotDescriptionUtils.readSnapshotInfo(fs, folder))
            .getTableDescriptor();
    Path table = CommonFSUtils.getTableDir(root, descriptor.getTableName());
    List<Object> arguments = new ArrayList<>(localJob(workspace));
    arguments.addAll(
        List.of(
            "-Dhbase.rootdir=" + root,
            "-Dhbase.hstore.compaction.max=" + Integer.MAX_VALUE,
            "-Dhbase.hregion.memstore.mslab.enabled=false",
            "-major",
            "-compactOnce"));
    arguments.addAll(disk.isLocal() ? List.of("-mapred", table) : List.of(table));
    String program = (disk.isLocal() ? CompactionTool.class : EachRegion.class).getName();
    Runner.Reset copy =
        () -> {
          disk.copy(ShapeSnapshot.root(snapshot), ROOT);
          FSTableDescriptors.createTableDescriptorForTableDirectory(fs, table, descriptor, true);
        };
    String name = tsv.name() + "-CompactionTool";
    if (jvm == null) {
      copy.run();
      jvm = runner.archiving(program, Jvm.onThisClasspath(), program, arguments);
    }
    Measurement tool = runner.cold(name, jvm, program, arguments, copy);
    Path files = StoreFiles.gather(disk, root, tsv.shape());
    return tool.answering(Contents.of(files, tsv.shape().mapping("")));
  }
}
