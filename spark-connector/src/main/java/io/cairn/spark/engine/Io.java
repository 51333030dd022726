package io.cairn.spark.engine;

import io.cairn.error.CairnException;
import io.cairn.error.Failures;
import io.cairn.error.IoAction;
import java.io.IOException;

/**
 * Lets the connector use files, though Spark's interfaces for it declare no {@link IOException}.
 */
public final class Io {
  public interface Step<T> {
    T run() throws IOException;
  }

  private Io() {}

  public static void run(IoAction action) {
    call(
        () -> {
          action.run();
          return action;
        });
  }

  public static <T> T call(Step<T> step) {
    try {
      return step.run();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public static CairnException failure(IOException e) {
    return new CairnException(Failures.describe(e), e);
  }
}
