package io.cairn.hfile;

import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRange;
import io.cairn.cell.SortedKeys;
import java.io.IOException;

/**
 * The cells of those rows of a file that have one of some keys. Keys that lie far apart are gets:
 * each asks the bloom filter, and reads one block. Where they lie close it becomes a merge by
 * itself: the reads grow as a scan's do, and a filter that has stopped saving any is left alone.
 */
public final class KeyedCursor implements CellCursor {
  /** After this many rows in a row were found, the next is expected too. */
  private static final int TRUSTED_HITS = 16;

  private final HFileCursor cells;
  private final SortedKeys keys;
  private final ByteView key = new ByteView();
  private final int end;
  private int position;
  private int hits;
  private boolean inRow;

  /** The cells all lie in the range. The keys must not change while the cursor is open. */
  public KeyedCursor(HFileCursor cells, KeyRange range, SortedKeys keys) {
    this.cells = cells;
    this.keys = keys;
    this.position = keys.startOf(range);
    this.end = keys.endOf(range);
  }

  @Override
  public boolean next() throws IOException {
    if (inRow && cells.next() && !cells.startsRow()) {
      return true;
    }
    inRow = findRow();
    return inRow;
  }

  private boolean findRow() throws IOException {
    while (position < end) {
      keys.get(position++, key);
      if (hits < TRUSTED_HITS && !cells.mayHoldRow(key)) {
        continue;
      }
      if (!cells.skipTo(key)) {
        return false;
      }
      ByteView row = cells.cell().row();
      if (row.contentEquals(key)) {
        hits++;
        return true;
      }
      hits = 0;
      position = keys.firstNotBefore(row, position);
    }
    return false;
  }

  @Override
  public Cell cell() {
    return cells.cell();
  }

  @Override
  public boolean startsRow() {
    return cells.startsRow();
  }

  @Override
  public void close() throws IOException {
    cells.close();
  }
}
