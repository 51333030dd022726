package io.cairn.store;

import io.cairn.cell.ByteView;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.RowCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Brings together the parts of each row from the memstores and the files of a view, in either
 * direction. It compares only keys: a row's cells are looked at when it has several parts.
 */
final class RowMerger {
  /** The memstores from the oldest on, then the runs. */
  private final List<RowCursor> cursors = new ArrayList<>();

  private final boolean reversed;
  private final RowParts parts = new RowParts();

  // The cursors that have rows left. The first few stand at the current row, and move on only when
  // the next is asked for, so that a get or a limit reads nothing beyond its last row.
  private final int[] live;
  private int liveCount;
  private int holders;

  RowMerger(
      View view,
      long readPoint,
      List<FamilyRead> families,
      KeyRanges wanted,
      boolean reversed,
      Counters counters) {
    this.reversed = reversed;
    for (View.Frozen frozen : view.frozen()) {
      cursors.add(frozen.rows().rows(readPoint, reversed, families));
    }
    if (!view.active().isEmpty()) {
      cursors.add(view.active().rows(readPoint, reversed, families));
    }
    for (FamilyRead family : families) {
      for (List<OpenSlice> run : family.files().runs()) {
        cursors.add(new RunRows(run, family, wanted, reversed, counters));
      }
    }
    live = new int[cursors.size()];
  }

  /** Moves to the first row of one of the wanted ranges; false if it has none. */
  boolean seek(KeyRange range) throws IOException {
    liveCount = 0;
    for (int i = 0; i < live.length; i++) {
      if (cursors.get(i).seek(range)) {
        live[liveCount++] = i;
      }
    }
    return findHolders();
  }

  boolean next() throws IOException {
    for (int i = holders - 1; i >= 0; i--) {
      if (!cursors.get(live[i]).next()) {
        live[i] = live[--liveCount];
      }
    }
    return findHolders();
  }

  private boolean findHolders() {
    holders = Math.min(1, liveCount);
    for (int i = 1; i < liveCount; i++) {
      int cursor = live[i];
      int order = cursors.get(cursor).key().compare(key());
      if (order == 0 || (order > 0) == reversed) {
        holders = order == 0 ? holders : 0;
        live[i] = live[holders];
        live[holders++] = cursor;
      }
    }
    return holders > 0;
  }

  ByteView key() {
    return cursors.get(live[0]).key();
  }

  /** The parts of the current row, or none after the last. They hold until the next call. */
  RowParts parts() throws IOException {
    parts.clear();
    if (holders > 1) {
      Arrays.sort(live, 0, holders);
    }
    for (int i = 0; i < holders; i++) {
      RowCursor cursor = cursors.get(live[i]);
      if (cursor instanceof RunRows run) {
        parts.stored.add(new RowParts.Stored(run.row(), run.read().files(), run.slice()));
      } else {
        parts.addUnflushed(cursor.row());
      }
    }
    return parts;
  }
}
