package io.cairn.cell;

import java.io.IOException;

/**
 * Steps through whole rows, forward or in reverse as it was made. It belongs to one thread, holds
 * nothing that must be closed, and stands nowhere until the first {@link #seek}.
 */
public interface RowCursor {
  /** Moves to the first row of a range, in the cursor's direction; false if it has none. */
  boolean seek(KeyRange range) throws IOException;

  /** Moves to the next row of that range; false at its end. */
  boolean next() throws IOException;

  /** The current row's key, which holds until the next move. */
  ByteView key();

  /** The current row with all its cells, markers too. The caller may keep it. */
  FlatRow row() throws IOException;
}
