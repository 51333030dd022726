package io.cairn.mr;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleConsumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * Shows that a long step is alive, and how much of it is done: on a terminal in one line that is
 * redrawn, and in a log with a line every ten seconds. A short step shows nothing.
 */
public final class Progress implements DoubleConsumer, AutoCloseable {
  private static final int WIDTH = 72;
  private static final Duration ON_TERMINAL = Duration.ofMillis(500);
  private static final Duration IN_LOG = Duration.ofSeconds(10);

  private final PrintWriter err;
  private final boolean terminal;
  private final long start = System.nanoTime();
  private @Nullable ProgressBar bar;
  private long percent;
  private String note = "";
  private boolean closed;

  /** Java cannot tell whether standard error is a terminal, so the launcher says it. */
  public Progress(String task, PrintWriter err) {
    this(task, err, Boolean.getBoolean("cairn.terminal"));
  }

  private Progress(String task, PrintWriter err, boolean terminal) {
    this(task, err, terminal, terminal ? ON_TERMINAL : IN_LOG);
  }

  Progress(String task, PrintWriter err, boolean terminal, Duration period) {
    this.err = err;
    this.terminal = terminal;
    CompletableFuture.delayedExecutor(period.toMillis(), MILLISECONDS, Runnable::run)
        .execute(() -> show(task, period));
  }

  private synchronized void show(String task, Duration period) {
    if (!closed) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(100)
              .setStyle(ProgressBarStyle.ASCII)
              .hideEta()
              .continuousUpdate()
              .setUpdateIntervalMillis((int) period.toMillis())
              .startsFrom(percent, elapsed())
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
              .build()
              .setExtraMessage(note);
    }
  }

  /** Takes how much is done, from 0 to 1. */
  @Override
  public void accept(double done) {
    accept(done, "");
  }

  /** The same for one part of the step, which a note names. */
  public synchronized void accept(double done, String part) {
    percent = (long) (100 * done);
    note = part;
    if (bar != null) {
      bar.setExtraMessage(note).stepTo(percent);
    }
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - start);
  }

  private synchronized void draw(String line) {
    if (!closed) {
      err.print(terminal ? line + "\r" : line.stripTrailing() + "\n");
      err.flush();
    }
  }

  /** Clears the line of a terminal. It may be called again. */
  @Override
  public void close() {
    ProgressBar shown;
    synchronized (this) {
      shown = bar;
      if (shown != null && terminal) {
        draw(" ".repeat(WIDTH));
      }
      closed = true;
      bar = null;
    }
    // Closing waits for the thread that draws, which may be waiting for this object.
    if (shown != null) {
      shown.close();
    }
  }
}
