package io.cairn.store;

import io.cairn.error.CairnException;
import io.cairn.table.TableLayout;

/**
 * This process has lost the table that it had open: another writer has taken over, the table is
 * gone, or the heap ran out in the midst of a write. A write that ends in this exception may or may
 * not count; all that were acknowledged do.
 */
public final class FencedException extends CairnException {
  private static final long serialVersionUID = 1L;

  FencedException(TableLayout table, String reason) {
    super("table " + table + " " + reason + ", so this process can no longer use it");
  }
}
