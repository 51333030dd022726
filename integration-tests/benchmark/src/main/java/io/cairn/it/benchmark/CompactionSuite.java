package io.cairn.it.benchmark;

import static java.util.Objects.requireNonNull;

import io.cairn.it.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Times the ways to merge overlapping files, beside HBase's major compaction of the same. */
record CompactionSuite(LoadSuites loads) {
  private static final double TARGET = 2;
  private static final String WORKLOAD = "compaction";

  void run() throws IOException, InterruptedException {
    var compactionTool =
        new CompactionToolPeer(loads.workspace(), loads.runner(), Disk.local(loads.workspace()));
    for (Shape shape : loads.inputs().shapes()) {
      Tsv tsv = shape.tsv(loads.inputs());
      Path snapshot = ShapeSnapshot.of(loads.workspace(), tsv, Layout.OVERLAPPING);
      Path table = ShapeTable.of(loads.inputs(), tsv, Layout.OVERLAPPING);
      Path out = loads.workspace().scratch("compacted");
      Measurement peer = peer(tsv, snapshot, out);

      Measurement tool = loads.peers() ? compactionTool.time(tsv, snapshot) : null;

      Measurement warm = warm(tsv, Runner.cairn(), "CompactionSide", table, out);
      report(shape, "compaction", warm.answering(Contents.of(out, shape.mapping(""))), peer);
      Runner.Reset clear = () -> FileUtils.deleteDirectory(out.toFile());
      Runner.Reset copy =
          () -> {
            clear.run();
            FileUtils.copyDirectory(table.toFile(), out.toFile());
          };
      Measurement compact = cold(tsv, copy, out, "compact", out, "--major");
      report(shape, "cairn compact, warm peer", compact, peer);
      report(shape, "cairn compact, CompactionTool", compact, tool);
      Measurement copied = cold(tsv, clear, out, "import", snapshot, out);
      report(shape, "cairn import, warm peer", copied, peer);
      report(shape, "cairn import, CompactionTool", copied, tool);
    }
  }

  private @Nullable Measurement peer(Tsv tsv, Path snapshot, Path out)
      throws IOException, InterruptedException {
    if (!loads.peers()) {
      return null;
    }
    return warm(tsv, Readers.scanner(), "HBaseCompactionSide", snapshot, out)
        .answering(Contents.of(out.resolve("files"), tsv.shape().mapping("")));
  }

  private Measurement warm(Tsv tsv, Jvm jvm, String side, Path source, Path out)
      throws IOException, InterruptedException {
    String mainClass = "io.cairn.it.workload." + side;
    return requireNonNull(
        loads
            .runner()
            .warm(tsv.name() + "-" + side, jvm, mainClass, WORKLOAD, out, source)
            .get(WORKLOAD));
  }

  private Measurement cold(Tsv tsv, Runner.Reset reset, Path out, Object... arguments)
      throws IOException, InterruptedException {
    return loads
        .runner()
        .launched(tsv.name() + "-" + arguments[0], List.of(arguments), reset)
        .answering(Contents.of(out, tsv.shape().mapping("")));
  }

  private void report(Shape shape, String way, Measurement cairn, @Nullable Measurement peer) {
    loads.report().speed(shape.description + ", " + way, cairn, peer, TARGET);
  }
}
