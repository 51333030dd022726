package io.cairn.input;

import io.cairn.error.CairnException;
import io.cairn.error.Names;

/** One record that cannot be loaded. The message follows the record's file and line. */
public final class BadRecordException extends CairnException {
  private static final long serialVersionUID = 1L;

  public BadRecordException(String reason) {
    super(reason);
  }

  public BadRecordException(String column, String reason) {
    this("column " + Names.quote(column) + ": " + reason);
  }

  // Bad records can come by the million, and their stack is never shown.
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
