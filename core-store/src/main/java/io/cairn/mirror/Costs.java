package io.cairn.mirror;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.KeyRange;
import io.cairn.hfile.HFileReader;
import io.cairn.plan.Source;
import io.cairn.plan.SourceFile;
import io.cairn.table.Mirror;
import io.cairn.table.MirrorPart;
import io.cairn.table.Slice;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/**
 * Estimates whether the mirror or the HFiles give a split's rows sooner. The unit is the time in
 * which a scan of HFiles passes one row; the constants were measured on the benchmark's table.
 */
final class Costs {
  /** A stored row, of which no column is read, and what all of its columns add. */
  private static final double STORED_ROW = 0.05;

  private static final double ALL_COLUMNS = 0.75;

  /** What a changed row costs more when it is laid over the mirror. */
  private static final double CHANGED_ROW = 8;

  /** The least that is read of an HFile for a key: one block. */
  private static final double BLOCK = 500;

  /** Opening a part. Any smaller difference is noise beside the start of a task. */
  private static final double OPENING = 20_000;

  private final Mirror mirror;
  private final Configuration conf;
  private final Map<KeyRange, Long> rowsUnder = new HashMap<>();

  Costs(Source source, Configuration conf) {
    this.mirror = requireNonNull(source.version()).mirror();
    this.conf = conf;
  }

  boolean favourMirror(MirrorSplit split) throws IOException {
    double rows = (double) split.part().rows();
    double row =
        STORED_ROW + ALL_COLUMNS * split.storedColumns().size() / split.part().schema().size();
    if (split.isWhole()) {
      return rows * row + changes(split, 1) < rows + OPENING;
    }
    int ranges = split.keys().ranges().size();
    double share = share(split);
    // A row group is decoded from its start.
    double decoded = Math.min(rows, rows * share + ranges * (PartJob.GROUP_ROWS / 2.0));
    return OPENING + decoded * row + changes(split, share)
        < Math.min(rows, rows * share + ranges * BLOCK);
  }

  /** How much of its part lies in a split's ranges, single rows aside. */
  private double share(MirrorSplit split) throws IOException {
    if (split.part().rows() < OPENING
        || split.keys().ranges().stream().allMatch(KeyRange::isSingleRow)) {
      return 0;
    }
    try (HFileReader index = KeyIndex.open(split.keysFile(), conf)) {
      long bytes = 0;
      for (KeyRange range : split.keys().ranges()) {
        // Sizes are in whole blocks, of which the last is half used on average.
        bytes += Math.max(0, index.sizeOf(range) - KeyIndexWriter.BLOCK_BYTES);
      }
      return Math.min(1, (double) bytes / (double) index.length());
    }
  }

  /** Takes a file's rows to be spread over the parts in its range as the stored rows are. */
  private double changes(MirrorSplit split, double share) {
    MirrorPart part = split.part();
    double cost = 0;
    for (SourceFile file : split.files()) {
      long under = rowsUnder.computeIfAbsent(file.range(), this::rowsUnder);
      Slice slice = MirrorSplit.sliceOf(file);
      double rows = (double) slice.file().rowCount() * share * (part.rows() + 1.0) / (double) under;
      boolean late = slice.timestamps().min() <= part.newestTimestamp();
      cost += rows * (late ? BLOCK : CHANGED_ROW);
    }
    return cost;
  }

  private long rowsUnder(KeyRange range) {
    return mirror.overlapping(range).stream().mapToLong(part -> part.rows() + 1).sum();
  }
}
