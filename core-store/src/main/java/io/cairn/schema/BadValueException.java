package io.cairn.schema;

import io.cairn.error.CairnException;

/** A value that does not fit its type. It gives the cause; whoever catches it adds the place. */
public final class BadValueException extends CairnException {
  private static final long serialVersionUID = 1L;

  /**
   * @hidden
   */
  public BadValueException(String message) {
    super(message);
  }

  // Bad values can come by the million, and their stack is never shown.
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
