package io.cairn.it.benchmark;

import static java.util.Objects.requireNonNull;

import io.cairn.cli.Main;
import io.cairn.it.Jvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Times the ways to merge overlapping files, beside HBase's major compaction of the same. */
record CompactionSuite(LoadSuites loads) {
  private static final double TARGET = 2;
  private static final String WORKLOAD = "compaction";

  void run() throws IOException, InterruptedException {
    var compactionTool = new CompactionToolPeer(loads.workspace(), loads.runner());
    for (Shape shape : loads.inputs().shapes()) {
      Tsv tsv = shape.tsv(loads.inputs());
      Path snapshot = ShapeSnapshot.of(loads.workspace(), tsv, Layout.OVERLAPPING);
      Path table =
          loads.workspace().input("overlapping-" + tsv.name(), path -> loadInTurns(tsv, path));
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

  /** Makes a typed table of the snapshot's rows, in as many files. */
  private void loadInTurns(Tsv tsv, Path table) throws IOException {
    int turns = Layout.OVERLAPPING.files;
    for (int turn = 0; turn < turns; turn++) {
      Path part = loads.workspace().scratch("part.tsv");
      try (BufferedReader in = Files.newBufferedReader(tsv.file());
          Writer out = Files.newBufferedWriter(part)) {
        long number = 0;
        for (String line; (line = in.readLine()) != null; number++) {
          if (number % turns == turn) {
            out.append(line).append('\n');
          }
        }
      }
      String[] arguments =
          Stream.concat(
                  Load.CSV.arguments(tsv, part, table).stream(),
                  Stream.of("--auto-compact=false", "--timestamp=" + Tsv.TIMESTAMP))
              .map(Object::toString)
              .toArray(String[]::new);
      if (Main.run(arguments, OutputStream.nullOutputStream(), System.err) != 0) {
        throw new BenchmarkFailure("cannot load " + table);
      }
    }
  }
}
