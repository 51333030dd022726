package io.cairn.it.benchmark;

import java.util.Locale;

/** How the rows of a snapshot or a table lie in the files of each region and family. */
enum Layout {
  COMPACTED("", 1, 1),
  /** A second file deletes the rows that {@link #isDeleted} tells. */
  DELETED("half of the rows deleted", 1, 1),
  /** Each file has every twentieth row. */
  OVERLAPPING("20 overlapping files", 20, 1),
  VERSIONS("ten versions", 1, 10),
  /** Compacted, and on HDFS in place of the local disk. */
  HDFS("on HDFS", 1, 1);

  /** {@link #isDeleted} in SQL. */
  static final String IS_DELETED = "ascii(right(id, 1)) % 2 = 0";

  private static final long DAY = 86_400_000;

  final String description;
  final int files;
  final int versions;

  Layout(String description, int files, int versions) {
    this.description = description;
    this.files = files;
    this.versions = versions;
  }

  /** The layout of the local files that this one is made from. */
  Layout local() {
    return this == HDFS ? COMPACTED : this;
  }

  static boolean isDeleted(byte[] key) {
    return key[key.length - 1] % 2 == 0;
  }

  /** The timestamp of a version. The newest has the age 0. */
  static long timestamp(int age) {
    return Tsv.TIMESTAMP - age * DAY;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
