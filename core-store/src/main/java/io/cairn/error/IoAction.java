package io.cairn.error;

import java.io.IOException;

/** Work that may fail with an {@link IOException}. */
@FunctionalInterface
public interface IoAction {
  void run() throws IOException;
}
