package io.cairn.error;

import org.jspecify.annotations.Nullable;

/**
 * A failure caused by the input or the environment, not by a bug. Its message is complete: commands
 * print it with no stack trace.
 */
public class CairnException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The message names the place and the cause. */
  public CairnException(String message) {
    super(message);
  }

  /** The same with the failure that led to it. */
  public CairnException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
