package io.cairn.input;

import io.cairn.error.CairnException;

/** A fault at the current record that hides where the next one starts, so it cannot be skipped. */
public final class BrokenInputException extends CairnException {
  private static final long serialVersionUID = 1L;

  private final boolean endsInsideRecord;

  BrokenInputException(String reason, boolean endsInsideRecord) {
    super(reason);
    this.endsInsideRecord = endsInsideRecord;
  }

  /** Whether the piece ran out. If it is not its file's last, the fault may be the cut's. */
  public boolean endsInsideRecord() {
    return endsInsideRecord;
  }
}
