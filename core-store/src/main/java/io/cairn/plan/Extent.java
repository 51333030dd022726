package io.cairn.plan;

import java.util.List;

/** The bytes of a file that a split goes through, from {@code start} up to {@code end}. */
public record Extent(Stored file, long start, long end) {
  public static Extent whole(Stored file) {
    return new Extent(file, 0, file.length());
  }

  static long bytes(List<Extent> extents) {
    return extents.stream().mapToLong(extent -> extent.end() - extent.start()).sum();
  }

  long overlap(long offset, long length) {
    return Math.max(0, Math.min(end, offset + length) - Math.max(start, offset));
  }
}
