package io.cairn.error;

/** A request that is wrong as it is written, whatever the data: commands exit with status 2. */
public final class UsageException extends CairnException {
  private static final long serialVersionUID = 1L;

  /** The message says what is wrong with the request. */
  public UsageException(String message) {
    super(message);
  }
}
