package io.cairn.it.benchmark;

import static io.cairn.it.benchmark.BenchmarkFailure.requireEqual;

import io.cairn.it.benchmark.Readers.Results;
import io.cairn.it.benchmark.Way.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The suites that time every way to read, on shapes and sizes unlike the usual. */
record ReadingSuites(LoadSuites loads, Readers readers, List<Way> ways) {
  private static final double TARGET = 2;
  private static final int SCALE = 10;
  private static final double SCALE_LIMIT = 12;
  private static final int KEYS = 20_000;
  private static final long WARM_UP_ROWS = 1_000_000;

  /** Some rows, and where they are as each kind of source. */
  private record Rows(String name, Tsv tsv, Place place) {}

  private interface Place {
    Object of(Source source) throws IOException, InterruptedException;
  }

  void shapes(List<Source> sources) throws IOException, InterruptedException {
    List<Rows> all = new ArrayList<>();
    for (Shape shape : loads.inputs().shapes()) {
      all.add(rows(shape.description, shape.tsv(loads.inputs()), Layout.COMPACTED));
    }
    compare("read-shapes", all, sources);
  }

  void layouts(List<Source> sources) throws IOException, InterruptedException {
    Inputs inputs = loads.inputs();
    List<Rows> all = new ArrayList<>();
    for (Layout layout : inputs.layouts()) {
      if (layout.local() != Layout.COMPACTED) {
        all.add(rows(layout.description, new Sample(Shape.CALLS, layout).tsv(inputs), layout));
      }
    }
    if (!all.isEmpty()) {
      compare("read-layouts", all, sources);
    }
  }

  void hdfs() throws IOException, InterruptedException {
    Tsv tsv = loads.inputs().tsv();
    try (Disk disk = Disk.hdfs(loads.workspace())) {
      Rows rows = rows("HDFS", tsv, Layout.HDFS, disk);
      // Otherwise the first side would meet a cold data node, and warm it up for the second.
      readers.cairn(
          "hdfs-warm-up",
          "mappers",
          loads.workspace().scratch("unused"),
          List.of(subject(rows, Source.SNAPSHOT, 1)));
      compare("read-hdfs", List.of(rows), List.of(Source.values()));
    }
  }

  /** Cairn alone, on tables. */
  void scale() throws IOException, InterruptedException {
    List<Way> typed = ways.stream().filter(Source.TABLE::offers).toList();
    Tsv more = loads.inputs().withRows(SCALE * loads.inputs().rows()).tsv();
    Subject small =
        subject(
            rows("small", loads.inputs().tsv(), Layout.COMPACTED),
            Source.TABLE,
            Subject.WARM_UP_RUNS);
    Subject large = subject(rows("large", more, Layout.COMPACTED), Source.TABLE, 0);
    Path out = loads.workspace().scratch("parquet");
    Results times =
        readers.cairn("read-scale", Way.workloads(typed), out, List.of(small, large), "-Xmx1g");
    for (Way way : typed) {
      Measurement base = times.of(small, way.toString());
      loads.report().alone(way + " in a 1 GB heap", base);
      String work = "the same with " + SCALE + " times the rows";
      loads.report().growth(work, times.of(large, way.toString()), base, SCALE_LIMIT);
    }
  }

  private Rows rows(String name, Tsv tsv, Layout layout) throws IOException {
    return rows(name, tsv, layout, Disk.local(loads.workspace()));
  }

  private Rows rows(String name, Tsv tsv, Layout layout, Disk disk) {
    return new Rows(
        name,
        tsv,
        source ->
            source == Source.TABLE
                ? disk.input(ShapeTable.of(loads.inputs(), tsv, layout))
                : disk.snapshot(ShapeSnapshot.of(loads.workspace(), tsv, layout)));
  }

  private Subject subject(Rows rows, Source source, int warmUps)
      throws IOException, InterruptedException {
    Path keys = rows.tsv().keys(loads.workspace(), KEYS);
    return new Subject(rows.name(), rows.place().of(source), rows.tsv().shape(), keys, warmUps);
  }

  /** Later subjects find most of the code compiled, and long reads warm up on a short one. */
  private List<Subject> subjects(List<Rows> all, Source source)
      throws IOException, InterruptedException {
    List<Subject> subjects = new ArrayList<>();
    boolean large = loads.inputs().isLarge();
    if (large) {
      Tsv few = loads.inputs().withRows(WARM_UP_ROWS).tsv();
      subjects.add(subject(rows("warm-up", few, Layout.COMPACTED), source, Subject.WARM_UP_RUNS));
    }
    for (Rows rows : all) {
      subjects.add(
          subject(rows, source, subjects.isEmpty() ? Subject.WARM_UP_RUNS : large ? 0 : 1));
    }
    return subjects;
  }

  private void compare(String suite, List<Rows> all, List<Source> sources)
      throws IOException, InterruptedException {
    Path out = loads.workspace().scratch("parquet");
    List<Way> shared =
        ways.stream().filter(way -> sources.stream().anyMatch(it -> it.offers(way))).toList();
    Results peer = readers.hbase(suite, Way.workloads(shared), out, subjects(all, Source.SNAPSHOT));
    for (Source source : sources) {
      List<Way> own = ways.stream().filter(source::offers).toList();
      if (own.isEmpty()) {
        continue;
      }
      List<Subject> subjects = subjects(all, source);
      Results cairn = readers.cairn(suite + "-" + source, Way.workloads(own), out, subjects);
      for (Subject subject : subjects.subList(subjects.size() - all.size(), subjects.size())) {
        Measurement exported = peer.find(subject, "exported");
        if (exported != null) {
          requireEqual(subject.name(), cairn.of(subject, "exported").answer(), exported.answer());
        }
        for (Way way : own) {
          String work = "%s, %s, %s".formatted(subject.name(), source, way);
          loads
              .report()
              .speed(
                  work,
                  cairn.of(subject, way.toString()),
                  peer.find(subject, way.toString()),
                  TARGET);
        }
      }
    }
  }
}
