package io.cairn.it.benchmark;

import static io.cairn.it.benchmark.BenchmarkFailure.requireEqual;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** The suites that time every way to load, on shapes and sizes unlike the usual. */
record InputSuites(LoadSuites loads, List<Load> ways) {
  private static final double TARGET = 2;
  private static final int SMALL_ROWS = 1000;
  private static final int SCALE = 10;
  private static final double SCALE_LIMIT = 12;
  private static final String SMALL_HEAP = "-Xmx512m";
  private static final List<Shape> SCALED =
      List.of(Shape.CALLS, Shape.TINY, Shape.WIDE, Shape.HUGE);

  void shapes() throws IOException, InterruptedException {
    List<Tsv> texts = new ArrayList<>();
    for (Shape shape : loads.inputs().shapes()) {
      texts.add(shape.tsv(loads.inputs()));
    }
    compare("", texts, Disk.local(loads.workspace()));
  }

  void small() throws IOException, InterruptedException {
    List<Tsv> texts = new ArrayList<>();
    for (Shape shape : loads.inputs().shapes()) {
      texts.add(shape.tsv(loads.inputs(), SMALL_ROWS));
    }
    compare("1,000 rows of ", texts, Disk.local(loads.workspace()));
  }

  void hdfs() throws IOException, InterruptedException {
    try (Disk disk = Disk.hdfs(loads.workspace())) {
      compare("on HDFS, ", List.of(loads.inputs().tsv()), disk);
    }
  }

  /** Cairn alone. The large inputs take gigabytes, so they are not kept. */
  void scale() throws IOException, InterruptedException {
    Inputs more = loads.inputs().withRows(SCALE * loads.inputs().rows());
    Disk disk = Disk.local(loads.workspace());
    for (Shape shape : SCALED.stream().filter(more.shapes()::contains).toList()) {
      Measurement small = loads.time(Load.CSV, shape.tsv(loads.inputs()), disk, SMALL_HEAP);
      loads.report().alone(shape.description + " in a 512 MB heap", small);
      Tsv tsv = shape.tsv(more);
      Measurement large = loads.time(Load.CSV, tsv, disk, SMALL_HEAP);
      Files.delete(tsv.file());
      requireEqual(tsv.name(), large.answer().split(" ")[0], Long.toString(shape.rows(more)));
      loads
          .report()
          .growth("the same with " + SCALE + " times the rows", large, small, SCALE_LIMIT);
    }
  }

  private void compare(String heading, List<Tsv> texts, Disk disk)
      throws IOException, InterruptedException {
    try (ImportTsvPeer importTsv = loads.peer()) {
      for (Tsv tsv : texts) {
        Measurement peer = importTsv == null ? null : importTsv.time(tsv, disk);
        for (Load way : ways) {
          String work = heading + tsv.shape().description + ", " + way;
          loads.report().speed(work, loads.time(way, tsv, disk), peer, TARGET);
        }
      }
    }
  }
}
