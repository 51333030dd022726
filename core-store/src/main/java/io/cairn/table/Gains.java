package io.cairn.table;

import io.cairn.scan.Retention;
import io.cairn.scan.TimeRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts the rows of overlapping slices without reading them. The <i>gain</i> of a slice is how
 * many more rows its family shows with it than with the slices of lower rank alone, so gains add up
 * to the rows of all.
 *
 * <p>A gain stays true for as long as what lies beneath it reads the same. A compaction sees to
 * that. Time does not, so none is recorded in a family with a TTL, or over a slice of unknown gain,
 * whose cells may have TTLs of their own.
 */
public final class Gains {
  private Gains() {}

  /** The gains of some of the {@code live} slices, or null if any is unknown. */
  public static @Nullable Long sum(List<Slice> slices, Slices live) {
    long sum = 0;
    for (Slice slice : slices) {
      if (showsAllRows(slice) && beneath(slice, live).isEmpty()) {
        sum += slice.file().rowCount();
      } else if (slice.gain() != null) {
        sum += slice.gain();
      } else {
        return null;
      }
    }
    return sum;
  }

  /** Whether what a write has counted against the version that it read is a new slice's gain. */
  static boolean holds(Slice added, TableVersion read, TableVersion base) {
    List<Slice> beneath = beneath(added, base.slices());
    return areKept(base.descriptor(), added)
        && beneath.equals(beneath(added, read.slices()))
        && beneath.stream().allMatch(old -> old.timestamps().max() < added.timestamps().min())
        && sum(beneath, base.slices()) != null;
  }

  static boolean areKept(TableDescriptor table, Slice slice) {
    return table.family(slice.file().family()).retention().ttlSeconds() == Retention.FOREVER;
  }

  private static boolean showsAllRows(Slice slice) {
    return slice.file().plain()
        && !slice.partial()
        && slice.timestamps().min() >= TimeRange.READABLE.min();
  }

  private static List<Slice> beneath(Slice slice, Slices live) {
    return live.overlapping(slice.range()).stream()
        .filter(other -> other.file().family().equals(slice.file().family()))
        .filter(other -> other.write().rank() < slice.write().rank())
        .toList();
  }
}
