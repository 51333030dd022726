package io.cairn.it.benchmark;

import static java.util.Objects.requireNonNull;

import io.cairn.cli.Main;
import io.cairn.it.Jvm;
import io.cairn.it.Project;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Times the ways to merge overlapping files, beside HBase's major compaction of the same. */
record CompactionSuite(LoadSuites loads) {
  private static final double TARGET = 2;
  private static final String WORKLOAD = "compaction";

  void run() throws IOException, InterruptedException {
    for (Shape shape : loads.inputs().shapes()) {
      Tsv tsv = shape.tsv(loads.inputs());
      Path snapshot = ShapeSnapshot.of(loads.workspace(), tsv, Layout.OVERLAPPING);
      Path table =
          loads
              .workspace()
              .input("overlapping-" + tsv.name(), path -> adopt(snapshot, shape, path));
      Path out = loads.workspace().scratch("compacted");
      Measurement peer = peer(tsv, snapshot, out);

      report(
          shape, "compaction", warm(tsv, Runner.cairn(), "CompactionSide", table, out), out, peer);
      Runner.Reset clear = () -> FileUtils.deleteDirectory(out.toFile());
      Runner.Reset copy =
          () -> {
            clear.run();
            FileUtils.copyDirectory(table.toFile(), out.toFile());
          };
      report(shape, "cairn compact", cold(tsv, copy, "compact", out, "--major"), out, peer);
      report(shape, "cairn import", cold(tsv, clear, "import", snapshot, out), out, peer);
    }
  }

  private @Nullable Measurement peer(Tsv tsv, Path snapshot, Path out)
      throws IOException, InterruptedException {
    if (!loads.peers()) {
      return null;
    }
    String module = ReadSuites.WORKLOADS_MODULE;
    Jvm jvm = Jvm.on(Project.classes(module), Project.libraries(module));
    return warm(tsv, jvm, "HBaseCompactionSide", snapshot, out)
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

  private Measurement cold(Tsv tsv, Runner.Reset reset, Object... arguments)
      throws IOException, InterruptedException {
    String name = tsv.name() + "-" + arguments[0];
    return loads.runner().cold(name, Runner.cairn(), Runner.CAIRN_MAIN, List.of(arguments), reset);
  }

  private void report(
      Shape shape, String way, Measurement cairn, Path out, @Nullable Measurement peer)
      throws IOException {
    Measurement answered = cairn.answering(Contents.of(out, shape.mapping("")));
    loads.report().speed(shape.description + ", " + way, answered, peer, TARGET);
  }

  /**
   * Makes a table with the snapshot's cells in as many files: an import takes one of each store.
   */
  private void adopt(Path snapshot, Shape shape, Path table) throws IOException {
    Path loadFolders = loads.workspace().scratch("runs");
    for (File region : children(snapshot.resolve("../../data/default/shape").toFile())) {
      for (String family : shape.families()) {
        List<File> files = children(new File(region, family));
        for (int run = 0; run < files.size(); run++) {
          Path folder = Files.createDirectories(loadFolders.resolve(run + "/" + family));
          Files.createLink(folder.resolve(files.get(run).getName()), files.get(run).toPath());
        }
      }
    }
    for (File folder : children(loadFolders.toFile())) {
      List<String> arguments = new ArrayList<>(Load.FAMILY_OPTIONS);
      arguments.addAll(0, List.of("import", folder.toString(), table.toString()));
      arguments.addAll(List.of(Load.splits(shape), "--auto-compact=false"));
      if (Main.run(arguments.toArray(String[]::new), OutputStream.nullOutputStream(), System.err)
          != 0) {
        throw new BenchmarkFailure("cannot import " + folder);
      }
    }
  }

  private static List<File> children(File folder) {
    return List.of(requireNonNull(folder.listFiles((parent, name) -> !name.startsWith("."))));
  }
}
