package io.cairn.it.benchmark;

import io.cairn.cli.demo.CallRecords;
import io.cairn.cli.demo.CallRecords.Format;
import io.cairn.it.MiniHBase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The rows of {@code calls} and the other shapes, in each form that a suite starts from.
 *
 * @param shapes those that the suites over shapes are to time
 * @param layouts those that the suites over samples are to time
 * @param flights the file that {@link Flights} describes, if the user has it
 */
record Inputs(
    Workspace workspace,
    long rows,
    List<Shape> shapes,
    List<Layout> layouts,
    @Nullable Path flights) {
  /** Enough to put rows into every region. */
  static final long FEWEST_ROWS = 1000;

  private static final long MOST_ROWS_WARMED = 10_000_000;

  static final String FAMILY = "d";

  /** Callers' numbers are spread evenly from 13000000000 to 20000000000. */
  static final List<String> SPLITS = List.of("1475", "1650", "1825");

  Inputs {
    shapes = shapes.stream().filter(shape -> shape != Shape.FLIGHTS || flights != null).toList();
  }

  /** Whether a run takes so long that it needs no other on the same rows to warm up. */
  boolean isLarge() {
    return rows > MOST_ROWS_WARMED;
  }

  Inputs withRows(long otherRows) {
    return new Inputs(workspace, otherRows, shapes, layouts, flights);
  }

  interface SampleWork {
    void run(List<Sample> samples, Disk disk) throws IOException, InterruptedException;
  }

  /** Runs once for the samples on the local disk, and once for those on HDFS, if there are any. */
  void onEachDisk(SampleWork work) throws IOException, InterruptedException {
    for (boolean onHdfs : List.of(false, true)) {
      List<Sample> samples = samples(onHdfs);
      if (!samples.isEmpty()) {
        try (Disk disk = onHdfs ? Disk.hdfs(workspace) : Disk.local(workspace)) {
          work.run(samples, disk);
        }
      }
    }
  }

  /** Each shape compacted, and {@code calls} in the other layouts too. */
  private List<Sample> samples(boolean onHdfs) {
    return layouts.stream()
        .filter(layout -> (layout == Layout.HDFS) == onHdfs)
        .flatMap(layout -> shapes.stream().map(shape -> new Sample(shape, layout)))
        .filter(sample -> sample.layout() == Layout.COMPACTED || sample.shape() == Shape.CALLS)
        .toList();
  }

  Path text(Format format) throws IOException, InterruptedException {
    return workspace.input(
        "calls-" + rows + "." + format.name().toLowerCase(Locale.ROOT),
        file -> CallRecords.write(file, rows, CallRecords.DEFAULT_SEED, format));
  }

  Tsv tsv() throws IOException, InterruptedException {
    return Shape.CALLS.tsv(this);
  }

  /**
   * A folder of the same rows in the same order, as Spark writes {@code parquet} or {@code json}.
   */
  Path copy(Tsv tsv, String format) throws IOException, InterruptedException {
    String script =
        "CREATE TEMPORARY VIEW input (%s) USING csv OPTIONS (path %s, sep '\\t');"
            + " INSERT OVERWRITE DIRECTORY %s USING %s SELECT * FROM input";
    return workspace.input(
        tsv.name() + "-" + format,
        folder ->
            sql(
                format,
                script.formatted(tsv.shape().ddl(), literal(tsv.file()), literal(folder), format)));
  }

  Path snapshot(CallSnapshot snapshot) throws IOException, InterruptedException {
    Path home =
        workspace.input("hbase-" + rows, folder -> SnapshotMaker.make(text(Format.TSV), folder));
    return MiniHBase.snapshotFolder(home, snapshot.toString());
  }

  /** The mapping of {@code calls}, with a suffix that says how values are encoded. */
  static String mapping(String suffix) {
    return Shape.CALLS.mapping(suffix);
  }

  void sql(String name, String script) throws IOException, InterruptedException {
    new Runner(workspace, 1, false)
        .once(name, Runner.cairn(), Runner.CAIRN_MAIN, List.of("sql", script));
  }

  static String relation(String format, Object path) {
    return format + ".`" + path.toString().replace("`", "``") + "`";
  }

  static String literal(Path path) {
    return "'" + path.toString().replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
