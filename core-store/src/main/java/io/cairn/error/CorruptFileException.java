package io.cairn.error;

import org.jspecify.annotations.Nullable;

/** Stored bytes that break their format. The message always names the file. */
public final class CorruptFileException extends CairnException {
  private static final long serialVersionUID = 1L;

  /**
   * @hidden
   */
  public CorruptFileException(Object file, String problem) {
    this(file, problem, null);
  }

  /**
   * @hidden
   */
  public CorruptFileException(Object file, String problem, @Nullable Throwable cause) {
    super(file + " is damaged: " + problem, cause);
  }
}
