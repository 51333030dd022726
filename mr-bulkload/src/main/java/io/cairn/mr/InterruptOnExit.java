package io.cairn.mr;

import io.cairn.load.Destination;
import io.cairn.load.FolderDestination;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Until it is closed, Ctrl-C interrupts this thread and gives it a moment to clear up. */
public final class InterruptOnExit implements AutoCloseable {
  private static final int GRACE_SECONDS = 10;

  private final CountDownLatch closed = new CountDownLatch(1);

  public InterruptOnExit() {
    Thread worker = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(worker)));
  }

  /** Null for a table, whose vacuum deletes what a stopped load has left. */
  static @Nullable InterruptOnExit forLoad(Destination destination) {
    return destination instanceof FolderDestination ? new InterruptOnExit() : null;
  }

  private void stop(Thread worker) {
    if (closed.getCount() > 0) {
      worker.interrupt();
      try {
        closed.await(GRACE_SECONDS, TimeUnit.SECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
