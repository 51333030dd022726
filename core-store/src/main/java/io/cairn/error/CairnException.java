package io.cairn.error;

import org.jspecify.annotations.Nullable;

/**
 * A failure caused by the input or the environment, not by a bug. Its message is complete: commands
 * print it with no stack trace.
 */
public class CairnException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CairnException(String message) {
    super(message);
  }

  public CairnException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
