package io.cairn.mirror;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.KeyRange;
import io.cairn.hfile.HFileReader;
import io.cairn.plan.SliceFile;
import io.cairn.plan.Source;
import io.cairn.table.Mirror;
import io.cairn.table.MirrorPart;
import io.cairn.table.Slice;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/**
 * Estimates whether the mirror or the HFiles give a split's rows sooner. Costs are nanoseconds of
 * one core, as measured on the benchmark's table; only their ratios matter.
 */
final class Costs {
  // HFiles are decompressed and stepped through whole, whichever columns are wanted.
  private static final double HFILE_BYTE = 2.5;
  private static final double HFILE_CELL = 10;
  private static final double HFILE_BLOCK = 80_000;

  /** What is left of a scan of HFiles if the rows are only stepped over. */
  private static final double LOOKUP_SHARE = 0.6;

  // Spark takes a string or a nested value faster from HFiles, and a number faster from Parquet.
  private static final double PARQUET_BYTE = 1.5;
  private static final double PARQUET_NUMBER = 2;
  private static final double PARQUET_OTHER = 30;

  /** What a changed row costs more over the mirror than in a merge of HFiles. */
  private static final double CHANGED_ROW = 400;

  /** Opening a part. A smaller difference is also lost in the start of a task. */
  private static final double OPENING = 3_000_000;

  private final Source source;
  private final Mirror mirror;
  private final List<String> families;
  private final Configuration conf;
  private final Map<KeyRange, Long> rowsByRange = new HashMap<>();

  /** The families are those that a scan of HFiles would read. */
  Costs(Source source, List<String> families, Configuration conf) {
    this.source = source;
    this.mirror = requireNonNull(source.version()).mirror();
    this.families = families;
    this.conf = conf;
  }

  boolean favourMirror(MirrorSplit split) throws IOException {
    double hfiles = ofHFiles(split);
    double stored = ofStoredRows(split);
    if (split.isWhole()) {
      return stored + ofChanges(split) < hfiles + OPENING;
    }
    if (hfiles < OPENING) {
      return false;
    }
    int ranges = split.keys().ranges().size();
    double share = share(split);
    // A row group is decoded from its start.
    double wasted = ranges * (RowsWriter.GROUP_ROWS / 2.0) / (split.part().rows() + 1.0);
    return OPENING + stored * Math.min(1, share + wasted) + ofChanges(split) * share
        < Math.min(hfiles, hfiles * share + ranges * HFILE_BLOCK);
  }

  /** Whether a scan of the splits is through sooner than lookups of so many of their keys. */
  boolean favourMirrorToLookups(List<MirrorSplit> splits, double keys) {
    double mirrored = 0;
    double merged = 0;
    for (MirrorSplit split : splits) {
      mirrored += ofStoredRows(split) + ofChanges(split);
      merged += LOOKUP_SHARE * ofHFiles(split);
    }
    return mirrored < Math.min(merged, keys * HFILE_BLOCK - OPENING);
  }

  /** Of all the rows of the split's part, as are the next two. */
  private double ofHFiles(MirrorSplit split) {
    double cost = 0;
    for (SliceFile file : source.slices(split.keys())) {
      Slice slice = file.slice();
      if (split.part().reflects(slice) && families.contains(file.family())) {
        double whole =
            HFILE_BYTE * (double) file.length() + HFILE_CELL * (double) slice.file().cellCount();
        cost += whole * shareOf(slice, split.part());
      }
    }
    return cost;
  }

  private static double ofStoredRows(MirrorSplit split) {
    double row =
        split.storedColumns().stream()
            .mapToDouble(column -> column.type().width() > 0 ? PARQUET_NUMBER : PARQUET_OTHER)
            .sum();
    long bytes = StoredColumns.bytes(split.part(), split.storedColumns());
    return PARQUET_BYTE * (double) bytes + row * (double) split.part().rows();
  }

  private double ofChanges(MirrorSplit split) {
    double cost = 0;
    for (SliceFile file : split.files()) {
      Slice slice = file.slice();
      boolean late = slice.timestamps().min() <= split.part().newestTimestamp();
      double rows = (double) slice.file().rowCount() * shareOf(slice, split.part());
      cost += rows * (late ? HFILE_BLOCK : CHANGED_ROW);
    }
    return cost;
  }

  /** Takes a slice to be spread over the parts in its range as their own rows are. */
  private double shareOf(Slice slice, MirrorPart part) {
    long rows =
        rowsByRange.computeIfAbsent(
            slice.range(),
            range -> mirror.overlapping(range).stream().mapToLong(one -> one.rows() + 1).sum());
    return (part.rows() + 1.0) / (double) rows;
  }

  /** How much of its part lies in those of a split's ranges that span blocks of the key index. */
  private double share(MirrorSplit split) throws IOException {
    if (split.keys().ranges().stream().allMatch(KeyRange::isSingleRow)) {
      return 0;
    }
    try (HFileReader index = KeyIndex.open(split.keysFile(), conf)) {
      long bytes = 0;
      for (KeyRange range : split.keys().ranges()) {
        bytes += Math.max(0, index.sizeOf(range) - KeyIndexWriter.BLOCK_BYTES);
      }
      return Math.min(1, (double) bytes / (double) index.length());
    }
  }
}
