package io.cairn.cli.shell.syntax;

import io.cairn.error.CairnException;

/** Something wrong at one place of a statement, which {@link Script#pointAt} can show. */
public final class Mistake extends CairnException {
  private static final long serialVersionUID = 1L;

  private final int at;
  private final boolean unfinished;

  public Mistake(int at, String message) {
    this(at, message, false);
  }

  Mistake(int at, String message, boolean unfinished) {
    super(message);
    this.at = at;
    this.unfinished = unfinished;
  }

  public int at() {
    return at;
  }

  /** Whether another line could mend it. */
  public boolean isUnfinished() {
    return unfinished;
  }
}
