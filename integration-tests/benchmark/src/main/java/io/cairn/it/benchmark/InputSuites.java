package io.cairn.it.benchmark;

import static io.cairn.it.benchmark.BenchmarkFailure.requireEqual;

import io.cairn.cli.Main;
import io.cairn.cli.demo.CallRecords;
import io.cairn.cli.demo.CallRecords.Format;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** The suites that show how a load's time depends on its input and its regions. */
record InputSuites(LoadSuites loads) {
  private static final double SHAPE_TARGET = 2;
  private static final double SMALL_TARGET = 2;
  private static final int SMALL_ROWS = 1000;
  private static final double PARQUET_LIMIT = 1;
  private static final double JSON_LIMIT = 2;
  private static final double REGIONS_LIMIT = 2;

  void shapes() throws IOException, InterruptedException {
    for (Shape shape : loads.inputs().shapes()) {
      compare(shape.description, shape.tsv(loads.inputs()), SHAPE_TARGET);
    }
  }

  void small() throws IOException, InterruptedException {
    compare("1,000 rows", loads.inputs().withRows(SMALL_ROWS).tsv(), SMALL_TARGET);
  }

  void formats() throws IOException, InterruptedException {
    String splits = "--splits=" + String.join(",", Inputs.SPLITS);
    Measurement csv = timeImport("csv", loads.inputs().text(Format.CSV), splits);
    loads.report().alone("import of CSV", csv);
    growth(
        "the same from Parquet",
        timeImport("parquet", copy("parquet"), splits),
        csv,
        PARQUET_LIMIT);
    growth("the same from JSON Lines", timeImport("json", copy("json"), splits), csv, JSON_LIMIT);
  }

  void regions() throws IOException, InterruptedException {
    Path csv = loads.inputs().text(Format.CSV);
    Measurement few = timeImport("regions-4", csv, "--regions=4");
    loads.report().alone("import into 4 regions", few);
    Measurement many = timeImport("regions-1000", csv, "--regions=1000");
    growth("the same into 1,000 regions", many, few, REGIONS_LIMIT);
  }

  private void growth(String work, Measurement other, Measurement base, double limit) {
    requireEqual(work, other.answer(), base.answer());
    loads.report().growth(work, other, base, limit);
  }

  private void compare(String work, Tsv tsv, double target)
      throws IOException, InterruptedException {
    Path files = loads.workspace().scratch("hfiles");
    String[] cells = {"--all-versions", "--format=cells"};
    Measurement cairn = answered(loads.timeCairnImportTsv(tsv, files), files, cells);
    Measurement peer =
        loads.peers() ? answered(loads.timeImportTsv(tsv, files), files, cells) : null;
    loads.report().speed("importtsv, " + work, cairn, peer, target);
  }

  private Measurement timeImport(String name, Path input, String regions)
      throws IOException, InterruptedException {
    Path table = loads.workspace().scratch("table");
    List<Object> arguments = new ArrayList<>(List.of("import", input, table, regions));
    arguments.addAll(List.of("--key", CallRecords.KEY, "--schema", CallRecords.DDL));
    arguments.addAll(List.of(LoadSuites.FAMILY_OPTIONS.split(" ")));
    Measurement load =
        loads.runner().cold(name + "-cairn", Runner.cairn(), Runner.CAIRN_MAIN, arguments, table);
    return answered(load, table, "--format=csv");
  }

  private Path copy(String format) throws IOException, InterruptedException {
    return loads.inputs().copy(loads.inputs().tsv(), format);
  }

  /** A load's times, with a checksum of all that {@code cairn scan} prints of its output. */
  private static Measurement answered(Measurement load, Path output, String... scanOptions) {
    List<String> scan = new ArrayList<>(List.of("scan", output.toString()));
    scan.addAll(List.of(scanOptions));
    CRC32C checksum = new CRC32C();
    OutputStream text = new CheckedOutputStream(OutputStream.nullOutputStream(), checksum);
    if (Main.run(scan.toArray(String[]::new), text, System.err) != 0) {
      throw new BenchmarkFailure("cannot read " + output);
    }
    return new Measurement(load.nanos(), load.peakBytes(), "checksum " + checksum.getValue());
  }
}
