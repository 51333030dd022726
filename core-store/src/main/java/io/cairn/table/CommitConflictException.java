package io.cairn.table;

import io.cairn.error.CairnException;

/** A commit that does not fit the table as it now is. The table is unchanged. */
public final class CommitConflictException extends CairnException {
  private static final long serialVersionUID = 1L;

  public CommitConflictException(TableLayout table, String problem) {
    super("table " + table + " " + problem);
  }
}
