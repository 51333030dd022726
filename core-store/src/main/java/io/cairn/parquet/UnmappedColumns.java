package io.cairn.parquet;

import io.cairn.cell.Bisection;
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
    final List<ByteString> qualifiers = new ArrayList<>();
    final long[] cells = new long[MOST_IN_FAMILY + 1];
    long others;

    Tally(ByteString family) {
      this.family = family;
    }

    /** Keeps the least qualifiers, so that the counts of several tallies add up exactly. */
    void add(ByteView qualifier, long count) {
      int at = Bisection.find(qualifiers, 0, qualifier);
      if (at >= 0) {
        cells[at] += count;
      } else if (~at == MOST_IN_FAMILY) {
        others += count;
      } else {
        insert(~at, qualifier.copy(), count);
      }
    }

    private void insert(int at, ByteString qualifier, long count) {
      System.arraycopy(cells, at, cells, at + 1, qualifiers.size() - at);
      qualifiers.add(at, qualifier);
      cells[at] = count;
      if (qualifiers.size() > MOST_IN_FAMILY) {
        qualifiers.remove(MOST_IN_FAMILY);
        others += cells[MOST_IN_FAMILY];
      }
    }
  }

  void add(Cell cell) {
    tally(cell.family()).add(cell.qualifier(), 1);
  }

  void addAll(UnmappedColumns more) {
    for (Tally theirs : more.families) {
      Tally ours = tally(theirs.family.view());
      for (int i = 0; i < theirs.qualifiers.size(); i++) {
        ours.add(theirs.qualifiers.get(i).view(), theirs.cells[i]);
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
      for (int i = 0; i < tally.qualifiers.size(); i++) {
        counts.add(
            new UnmappedColumn(tally.family.toUtf8(), tally.qualifiers.get(i), tally.cells[i]));
      }
      if (tally.others > 0) {
        counts.add(new UnmappedColumn(tally.family.toUtf8(), null, tally.others));
      }
    }
    return counts;
  }
}
