package io.cairn.spark;

import io.cairn.error.CairnException;
import io.cairn.error.Failures;
import io.cairn.error.IoAction;
import java.io.IOException;

/**
 * Lets the connector use files, though Spark's interfaces for it declare no {@link IOException}.
 */
final class Io {
  interface Step<T> {
    T run() throws IOException;
  }

  private Io() {}

  static void run(IoAction action) {
    call(
        () -> {
          action.run();
          return action;
        });
  }

  static <T> T call(Step<T> step) {
    try {
      return step.run();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  static CairnException failure(IOException e) {
    return new CairnException(Failures.describe(e), e);
  }
}
