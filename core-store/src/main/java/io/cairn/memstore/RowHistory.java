package io.cairn.memstore;

import io.cairn.cell.FlatRow;
import io.cairn.cell.WideRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The states of one row, newest first. A write makes a new state and changes none, so a reader sees
 * all of it or nothing.
 *
 * <p>A state is a list of parts that double in size. A small row is thus always one part, and a row
 * that grows by many small writes is not copied whole for each.
 */
final class RowHistory {
  /** This object, and its entry in a map. */
  private static final int ROW_OVERHEAD = 80;

  /** A state, its part, its row and the header of that row's array. */
  private static final int STATE_OVERHEAD = 88;

  /** From this size on, a read of some columns looks for them, and does not read the others. */
  static final int WIDE_PART = 1024;

  private static final int SMALL_PART = 256;
  private static final int WRITES_BETWEEN_THINNINGS = 32;

  private volatile State newest;
  private int unthinnedWrites;

  private static final class Part {
    final FlatRow cells;
    final @Nullable Part older;
    private volatile @Nullable WideRow wide;

    Part(FlatRow cells, @Nullable Part older) {
      this.cells = cells;
      this.older = older;
    }

    FlatRow with(List<? extends WideRow.Columns> wanted) {
      if (cells.size() < WIDE_PART || wanted.stream().allMatch(it -> it.qualifiers().isEmpty())) {
        return cells;
      }
      WideRow known = wide;
      if (known == null) {
        known = new WideRow(cells);
        wide = known;
      }
      return known.only(wanted);
    }
  }

  private static final class State {
    final long sequence;
    final Part top;

    /** Null if the row is new; this very state if those before it have been forgotten. */
    volatile @Nullable State before;

    State(long sequence, Part top, @Nullable State before) {
      this.sequence = sequence;
      this.top = top;
      this.before = before;
    }
  }

  RowHistory(FlatRow cells, long sequence) {

    newest = new State(sequence, new Part(cells, null), null);
  }

  int firstBytes() {
    return ROW_OVERHEAD + STATE_OVERHEAD + newest.top.cells.size();
  }

  /** Returns the bytes that this adds. A state that no scan needs is about to be forgotten. */
  long add(FlatRow added, long sequence, boolean scansOpen, Thinning thinning) {
    State last = newest;
    FlatRow cells = added;
    Part older = last.top;
    long replaced = 0;
    while (older != null && older.cells.size() <= Math.max(SMALL_PART, 2L * cells.size())) {
      cells = cells.over(older.cells);
      replaced += older.cells.size() + STATE_OVERHEAD;
      older = older.older;
    }
    if (++unthinnedWrites >= WRITES_BETWEEN_THINNINGS
        && (older == null || cells.size() >= WIDE_PART)) {
      cells = thinning.apply(cells);
      unthinnedWrites = 0;
    }
    boolean published = last.sequence < sequence;
    if (published && !scansOpen) {
      last.before = last;
    }
    newest = new State(sequence, new Part(cells, older), published ? last : last.before);
    return cells.size() + STATE_OVERHEAD - (scansOpen ? 0 : replaced);
  }

  /** See {@link Memstore#rows(long, boolean, List)}. */
  @Nullable FlatRow at(long readPoint, List<? extends WideRow.Columns> wanted) {
    State state = stateAt(readPoint);
    if (state == null) {
      return null;
    }
    FlatRow cells = state.top.with(wanted);
    for (Part part = state.top.older; part != null; part = part.older) {
      cells = cells.over(part.with(wanted));
    }
    return cells;
  }

  /** Only a reader that began while a later state was being published meets a forgotten one. */
  @SuppressWarnings("ReferenceEquality")
  private @Nullable State stateAt(long readPoint) {
    State state = newest;
    while (state != null && state.sequence > readPoint && state.before != state) {
      state = state.before;
    }
    return state;
  }
}
