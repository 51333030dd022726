package io.cairn.it.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/** The ways to read the rows of a shape. Each is a workload of the two sides. */
enum Way {
  QUERY,
  ROW_QUERY,
  CELL_QUERY,
  EXPORT,
  CSV,
  CELLS,
  MAPPERS,
  JAVA_SCAN,
  JAVA_GETS;

  /** What Cairn reads. HBase reads the snapshot. */
  enum Source {
    SNAPSHOT,
    /** A typed table of the same rows. */
    TABLE;

    boolean offers(Way way) {
      return this == TABLE
          ? way != CELL_QUERY && way != CELLS
          : way != JAVA_SCAN && way != JAVA_GETS;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What a side is told. An export is followed by a check of its files. */
  static String workloads(List<Way> ways) {
    return ways.stream()
        .map(way -> way == EXPORT ? "export,exported" : way.toString())
        .collect(joining(","));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
