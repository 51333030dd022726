package io.cairn.memstore;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts a memstore's rows in order when somebody asks. New rows go into a small sorted array, and
 * that into a large one when it outgrows the square root of its size, so scans and writes that
 * alternate copy few references each. Readers that race do the same work, and none waits.
 */
final class RowOrder {
  static final RowHistory[] NONE = {};

  /** Two sorted arrays that together hold {@code newest} and all the rows before it. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Sorted(RowHistory[] large, RowHistory[] small, @Nullable RowHistory newest) {}

  private volatile @Nullable RowHistory newest;
  private volatile Sorted sorted = new Sorted(NONE, NONE, null);

  void add(RowHistory row) {
    row.earlier = newest;
    newest = row;
  }

  @SuppressWarnings("ReferenceEquality")
  Sorted sorted() {
    Sorted known = sorted;
    RowHistory last = newest;
    List<RowHistory> added = new ArrayList<>();
    for (RowHistory row = last; row != null && row != known.newest(); row = row.earlier) {
      added.add(row);
    }
    if (added.isEmpty()) {
      return known;
    }
    RowHistory[] fresh = added.toArray(NONE);
    Arrays.sort(fresh);
    RowHistory[] small = merge(known.small(), fresh);
    Sorted result =
        (long) small.length * small.length > known.large().length
            ? new Sorted(merge(known.large(), small), NONE, last)
            : new Sorted(known.large(), small, last);
    sorted = result;
    return result;
  }

  private static RowHistory[] merge(RowHistory[] one, RowHistory[] other) {
    RowHistory[] many = one.length > other.length ? one : other;
    RowHistory[] few = one.length > other.length ? other : one;
    RowHistory[] all = new RowHistory[many.length + few.length];
    int taken = 0;
    for (int i = 0; i < few.length; i++) {
      int place = -Arrays.binarySearch(many, taken, many.length, few[i]) - 1;
      System.arraycopy(many, taken, all, taken + i, place - taken);
      all[place + i] = few[i];
      taken = place;
    }
    System.arraycopy(many, taken, all, taken + few.length, many.length - taken);
    return all;
  }
}
