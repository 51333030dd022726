package io.cairn.cli.shell;

import io.cairn.error.CairnException;
import io.cairn.error.Failures;

/** The failure of the statement that begins in a line. */
final class FailedLine extends CairnException {
  private static final long serialVersionUID = 1;

  FailedLine(long line, Exception cause) {
    super("line " + line + ": " + Failures.describe(cause), cause);
  }
}
