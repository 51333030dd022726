package io.cairn.plan;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.fs.Parallel;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.HFileReader;
import io.cairn.hfile.HFileReader.Boundary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;

/**
 * Cuts regions into splits of about one size. It reads the indexes of a region's files only if the
 * region is large, or if their lengths overstate what the scan will read of them.
 */
final class SplitCutter {
  private static final int STRETCHES_PER_SPLIT = 16;

  private final Configuration conf;
  private final long targetBytes;

  SplitCutter(Configuration conf, long targetBytes) {
    this.conf = conf;
    this.targetBytes = Math.max(1, targetBytes);
  }

  /** What is known of a scan's size without opening a file. A single row counts as one block. */
  static long mostBytes(KeyRanges keys, List<SourceFile> files) {
    long bytes = 0;
    for (SourceFile file : files) {
      KeyRanges wanted = keys.intersect(file.range());
      long blocks = (long) wanted.ranges().size() * HFileOptions.DEFAULT.blockSize();
      bytes += areSingleRows(wanted) ? Math.min(blocks, file.length()) : file.length();
    }
    return bytes;
  }

  private static boolean areSingleRows(KeyRanges keys) {
    return keys.ranges().stream().allMatch(KeyRange::isSingleRow);
  }

  List<ScanSplit> cut(List<ScanSplit> regions) throws IOException {
    if (regions.stream().noneMatch(this::needsIndexes)) {
      return regions;
    }
    return Parallel.map(regions, this::cutRegion).stream().flatMap(List::stream).toList();
  }

  private boolean needsIndexes(ScanSplit region) {
    return pieceCount(region.bytes()) > 1
        || (!areSingleRows(region.keys())
            && region.files().stream().anyMatch(file -> isPartlyRead(file, region.keys())));
  }

  static boolean isPartlyRead(SourceFile file, KeyRanges keys) {
    return file.isPartial() || !keys.intersect(file.range()).equals(KeyRanges.of(file.range()));
  }

  private long pieceCount(long bytes) {
    return Math.max(1, Math.round((double) bytes / targetBytes));
  }

  private List<ScanSplit> cutRegion(ScanSplit region) throws IOException {
    if (!needsIndexes(region)) {
      return List.of(region);
    }
    SortedMap<ByteString, List<Extent>> stretches = new TreeMap<>();
    for (SourceFile file : region.files()) {
      measure(file, region.keys().intersect(file.range()), stretches);
    }
    long left = stretches.values().stream().mapToLong(Extent::bytes).sum();
    long piecesLeft = pieceCount(left);
    List<ScanSplit> splits = new ArrayList<>();
    ByteString start = ByteString.EMPTY;
    List<Extent> extents = new ArrayList<>();
    long bytes = 0;
    for (Map.Entry<ByteString, List<Extent>> stretch : stretches.entrySet()) {
      long more = Extent.bytes(stretch.getValue());
      if (bytes > 0 && piecesLeft > 1 && bytes + more / 2 >= left / piecesLeft) {
        splits.add(region.narrow(new KeyRange(start, stretch.getKey()), extents));
        start = stretch.getKey();
        left -= bytes;
        piecesLeft--;
        extents.clear();
        bytes = 0;
      }
      extents.addAll(stretch.getValue());
      bytes += more;
    }
    splits.add(region.narrow(new KeyRange(start, ByteString.EMPTY), extents));
    splits.removeIf(split -> split.files().isEmpty());
    return splits;
  }

  /** Adds each stretch of the file that holds wanted keys, under its first key. */
  private void measure(SourceFile file, KeyRanges wanted, Map<ByteString, List<Extent>> stretches)
      throws IOException {
    KeyRange span = wanted.span();
    BiConsumer<ByteString, Extent> add =
        (key, extent) -> stretches.computeIfAbsent(key, unused -> new ArrayList<>()).add(extent);
    try (HFileReader reader = file.open(conf)) {
      Boundary previous = null;
      for (Boundary boundary : reader.boundaries(span, targetBytes / STRETCHES_PER_SPLIT)) {
        KeyRange stretch =
            new KeyRange(previous == null ? span.start() : previous.row(), boundary.row());
        if (wanted.overlaps(stretch)) {
          long end = boundary.offset();
          long start = previous == null ? end - reader.sizeOf(stretch) : previous.offset();
          add.accept(stretch.start(), new Extent(file, start, end));
        }
        previous = boundary;
      }
      KeyRange rest = previous == null ? span : new KeyRange(previous.row(), span.stop());
      long start =
          previous == null
              ? file.length() - reader.sizeOf(KeyRange.from(span.start()))
              : previous.offset();
      add.accept(rest.start(), new Extent(file, start, start + reader.sizeOf(rest)));
    }
  }
}
