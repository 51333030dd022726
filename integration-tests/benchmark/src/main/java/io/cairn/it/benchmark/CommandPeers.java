package io.cairn.it.benchmark;

import io.cairn.it.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.io.hfile.HFilePrettyPrinter;
import org.apache.hadoop.hbase.snapshot.ExportSnapshot;

/**
 * HBase's own programs for the work of Cairn's commands, as whole processes. Each has a class
 * archive, from a run on a small snapshot.
 */
final class CommandPeers {
  private static final String EXPORT_SIDE = "io.cairn.it.workload.HBaseSide";

  /** {@code hbase hfile --checkrow} for each argument, in one JVM and on all cores. */
  public static final class CheckFiles {
    private CheckFiles() {}

    public static void main(String[] files) {
      System.exit(Stream.of(files).parallel().allMatch(CheckFiles::passes) ? 0 : 1);
    }

    private static boolean passes(String file) {
      String[] arguments = {"--checkrow", "--file", file};
      return new HFilePrettyPrinter(HBaseConfiguration.create()).run(arguments) == 0;
    }
  }

  private final Workspace workspace;
  private final Runner runner;
  private final Jvm checking;
  private final Jvm copying;
  private final Jvm exporting;
  private final CompactionToolPeer compaction;

  CommandPeers(Workspace workspace, Runner runner, Inputs inputs)
      throws IOException, InterruptedException {
    this.workspace = workspace;
    this.runner = runner;
    Subject small = snapshot(inputs.withRows(Inputs.FEWEST_ROWS).tsv());
    Jvm hbase = Jvm.onThisClasspath();
    Path out = workspace.scratch("peer-output");
    checking = runner.archiving("hfile", hbase, CheckFiles.class.getName(), files(small));
    copying =
        runner.archiving("copy", hbase, ExportSnapshot.class.getName(), copyArguments(small, out));
    exporting =
        runner.archiving("export", Readers.scanner(), EXPORT_SIDE, exportArguments(small, out));
    compaction = new CompactionToolPeer(workspace, runner);
  }

  /** By the name of Cairn's command. Each answer tells what the program has written. */
  Map<String, Measurement> time(Tsv tsv) throws IOException, InterruptedException {
    Subject snapshot = snapshot(tsv);
    Path out = workspace.scratch("peer-output");
    Runner.Reset clear = () -> FileUtils.deleteDirectory(out.toFile());

    Measurement check =
        runner.cold("hfile", checking, CheckFiles.class.getName(), files(snapshot), clear);
    Measurement copy =
        runner
            .cold(
                "copy",
                copying,
                ExportSnapshot.class.getName(),
                copyArguments(snapshot, out),
                clear)
            .answering(
                Contents.of(
                    out.resolve(ShapeSnapshot.root(folder(snapshot)).relativize(folder(snapshot))),
                    tsv.shape().mapping("")));
    Measurement export =
        runner
            .cold("export", exporting, EXPORT_SIDE, exportArguments(snapshot, out), clear)
            .answering(runner.fingerprint(tsv.shape(), "parquet", out));
    return Map.of(
        "verify", check.answering(""),
        "replicate", copy,
        "export", export,
        "hadoop jar export", export,
        "compact", compaction.time(tsv, folder(snapshot)));
  }

  private Subject snapshot(Tsv tsv) throws IOException, InterruptedException {
    Path folder = ShapeSnapshot.of(workspace, tsv, Layout.COMPACTED);
    return new Subject(tsv.name(), folder, tsv.shape(), "", 0);
  }

  private static Path folder(Subject snapshot) {
    return (Path) snapshot.source();
  }

  private static List<Path> files(Subject snapshot) {
    return StoreFiles.under(ShapeSnapshot.root(folder(snapshot)), snapshot.shape());
  }

  private List<Object> copyArguments(Subject snapshot, Path out) throws IOException {
    List<Object> arguments = new ArrayList<>(CompactionToolPeer.localJob(workspace));
    arguments.addAll(
        List.of(
            "-Dhbase.rootdir=" + ShapeSnapshot.root(folder(snapshot)).toUri(),
            "--snapshot=" + folder(snapshot).getFileName(),
            "--copy-to=" + out.toUri(),
            "--mappers=" + Runtime.getRuntime().availableProcessors(),
            "--no-checksum-verify"));
    return arguments;
  }

  private static List<Object> exportArguments(Subject snapshot, Path out) {
    List<Object> arguments = new ArrayList<>(List.of(1, out, "export"));
    arguments.addAll(snapshot.arguments());
    return arguments;
  }
}
