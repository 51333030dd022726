package io.cairn.fs;

import io.cairn.error.Failures;
import java.io.InterruptedIOException;
import java.time.Duration;

/** Waiting, in code whose callers expect only an {@code IOException}. */
public final class Pauses {
  /** A call that blocks. */
  public interface Wait {
    void run() throws InterruptedException;
  }

  private Pauses() {}

  public static void sleep(Duration time) throws InterruptedIOException {
    await(() -> Thread.sleep(time.toMillis()));
  }

  /** Leaves the thread marked as interrupted if it throws. */
  public static void await(Wait wait) throws InterruptedIOException {
    try {
      wait.run();
    } catch (InterruptedException e) {
      throw Failures.interrupted();
    }
  }
}
