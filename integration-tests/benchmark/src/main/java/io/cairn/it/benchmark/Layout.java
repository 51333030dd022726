package io.cairn.it.benchmark;

import java.util.Locale;

/** How the rows of a {@link ShapeSnapshot} lie in the files of each region and family. */
enum Layout {
  COMPACTED("", 1, 1),
  VERSIONS("ten versions", 1, 10),
  /** A second file deletes the rows whose key ends in an even character. */
  DELETED("half of the rows deleted", 1, 1),
  /** Each file has every twentieth row. */
  OVERLAPPING("20 overlapping files", 20, 1);

  final String description;
  final int files;
  final int versions;

  Layout(String description, int files, int versions) {
    this.description = description;
    this.files = files;
    this.versions = versions;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
