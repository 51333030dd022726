package io.cairn.fs;

import java.io.IOException;
import org.apache.hadoop.fs.Path;

/** A file may or may not have been created, so nothing that it refers to may be deleted. */
public final class UnknownOutcomeException extends IOException {
  private static final long serialVersionUID = 1L;

  public UnknownOutcomeException(Path path, IOException cause) {
    super(
        "cannot tell whether " + FileSystems.display(path) + " was created: " + cause.getMessage(),
        cause);
  }
}
