package io.cairn.mr;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Until it is closed, Ctrl-C interrupts this thread and gives it a moment to clear up. */
public final class InterruptOnExit implements AutoCloseable {
  private static final int GRACE_SECONDS = 10;

  private final CountDownLatch closed = new CountDownLatch(1);

  public InterruptOnExit() {
    Thread worker = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(worker)));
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
