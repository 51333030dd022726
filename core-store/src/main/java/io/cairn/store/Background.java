package io.cairn.store;

import io.cairn.error.Failures;
import io.cairn.error.IoAction;
import io.cairn.fs.Daemons;
import io.cairn.fs.Pauses;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One piece of work that a thread of its own does when asked. A failure is logged and kept. */
final class Background implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Background.class);

  private final String name;
  private final Store.Parts parts;
  private final IoAction task;
  private final ScheduledThreadPoolExecutor thread;
  private final AtomicBoolean asked = new AtomicBoolean();
  private volatile @Nullable Throwable failure;
  private volatile boolean stopped;

  Background(String name, Store.Parts parts, IoAction task) {
    this.name = name;
    this.parts = parts;
    this.task = task;
    this.thread =
        new ScheduledThreadPoolExecutor(
            1,
            Daemons.named(name + " " + parts.table().layout()),
            new ThreadPoolExecutor.DiscardPolicy());
    // A thread acts as the Hadoop user of the one that starts it: here, whoever opens the table.
    thread.prestartCoreThread();
  }

  /** Has the work done once more, soon. */
  void ask() {
    if (!asked.get() && !asked.getAndSet(true)) {
      thread.execute(this::run);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The work never throws.
  void repeat(Duration pause) {
    thread.scheduleWithFixedDelay(
        this::run, pause.toNanos(), pause.toNanos(), TimeUnit.NANOSECONDS);
  }

  private void run() {
    asked.set(false);
    try {
      task.run();
      failure = null;
    } catch (Throwable e) {
      // Once the table is closed or lost, every call says so.
      if (failure == null && !stopped && parts.status().isReadable()) {
        LOG.warn("The {} of table {} failed", name, parts.table().layout(), e);
      }
      parts.counters().add(Counter.BACKGROUND_FAILURES, 1);
      failure = e;
    }
  }

  boolean hasFailed() {
    return failure != null;
  }

  /** For a write that cannot go on until this work succeeds. */
  void checkWorking() throws IOException {
    Throwable cause = failure;
    if (cause != null) {
      throw new IOException(
          "table %s takes no writes until a %s succeeds: %s"
              .formatted(parts.table().layout(), name, Failures.describe(cause)),
          cause);
    }
  }

  /** Closes, and interrupts work that goes on for longer than this. */
  void stop(Duration patience) throws InterruptedIOException {
    thread.shutdown();
    Pauses.await(() -> thread.awaitTermination(patience.toNanos(), TimeUnit.NANOSECONDS));
    stopped = true;
    thread.shutdownNow();
    close();
  }

  /** Waits for the work that has begun or has been asked for. */
  @Override
  public void close() throws InterruptedIOException {
    thread.shutdown();
    Pauses.await(() -> thread.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS));
  }
}
