package io.cairn.store;

import io.cairn.error.CairnException;
import io.cairn.table.TableLayout;

/** Another writer has the table open, and lives. */
public final class TableBusyException extends CairnException {
  private static final long serialVersionUID = 1L;

  TableBusyException(TableLayout table) {
    super(
        "table %s is open for writing elsewhere: close it there, or open it only for reading"
            .formatted(table));
  }
}
