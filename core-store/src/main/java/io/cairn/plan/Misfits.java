package io.cairn.plan;

import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.error.CairnException;

/** Hears of what does not fit the schema of a read. Arguments hold only during the call. */
public interface Misfits {
  /** Fails at the first bad key or cell, and passes over the cells that no column takes. */
  Misfits FAIL = new Misfits() {};

  /** If this returns, the value is NULL; in a map of a whole family, the entry's key is. */
  default void badCell(CairnException fault, ByteView value) {
    throw fault;
  }

  /** If this returns, the key columns of that row of the batch mean nothing. */
  default void badKey(CairnException fault, ByteView key, int row) {
    throw fault;
  }

  /** Whether to call {@link #unmapped}, for which the reader has to look at every cell. */
  default boolean seesUnmapped() {
    return false;
  }

  /** A cell that no column of the schema takes, chosen or not. */
  default void unmapped(Cell cell) {}
}
