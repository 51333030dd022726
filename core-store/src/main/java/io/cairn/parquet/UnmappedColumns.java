package io.cairn.parquet;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Counts the cells that a mapping leaves out. Qualifiers may be data, and countless, so only the
 * first of each family are told apart.
 */
final class UnmappedColumns implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int MOST_IN_FAMILY = 50;

  private final List<Tally> families = new ArrayList<>();

  private static final class Tally implements Serializable {
    private static final long serialVersionUID = 1L;

    final ByteString family;
    final ByteString[] qualifiers = new ByteString[MOST_IN_FAMILY + 1];
    final long[] cells = new long[MOST_IN_FAMILY + 1];
    int size;
    long others;

    Tally(ByteString family) {
      this.family = family;
    }

    /** Keeps the least qualifiers, so that the counts of several tallies add up exactly. */
    void add(ByteView qualifier, long count) {
      int low = 0;
      for (int high = size; low < high; ) {
        int middle = (low + high) >>> 1;
        int order = qualifier.compare(qualifiers[middle]);
        if (order == 0) {
          cells[middle] += count;
          return;
        }
        low = order > 0 ? middle + 1 : low;
        high = order > 0 ? high : middle;
      }
      if (low == MOST_IN_FAMILY) {
        others += count;
        return;
      }
      System.arraycopy(qualifiers, low, qualifiers, low + 1, size - low);
      System.arraycopy(cells, low, cells, low + 1, size - low);
      qualifiers[low] = qualifier.copy();
      cells[low] = count;
      if (++size > MOST_IN_FAMILY) {
        others += cells[--size];
      }
    }
  }

  void add(Cell cell) {
    tally(cell.family()).add(cell.qualifier(), 1);
  }

  void addAll(UnmappedColumns more) {
    for (Tally theirs : more.families) {
      Tally ours = tally(theirs.family.view());
      for (int i = 0; i < theirs.size; i++) {
        ours.add(theirs.qualifiers[i].view(), theirs.cells[i]);
      }
      ours.others += theirs.others;
    }
  }

  private Tally tally(ByteView family) {
    for (int i = 0; i < families.size(); i++) {
      if (family.contentEquals(families.get(i).family)) {
        return families.get(i);
      }
    }
    Tally added = new Tally(family.copy());
    families.add(added);
    families.sort(Comparator.comparing(tally -> tally.family));
    return added;
  }

  /** The columns in order. */
  List<UnmappedColumn> counts() {
    List<UnmappedColumn> counts = new ArrayList<>();
    for (Tally tally : families) {
      for (int i = 0; i < tally.size; i++) {
        counts.add(new UnmappedColumn(tally.family.toUtf8(), tally.qualifiers[i], tally.cells[i]));
      }
      if (tally.others > 0) {
        counts.add(new UnmappedColumn(tally.family.toUtf8(), null, tally.others));
      }
    }
    return counts;
  }
}
