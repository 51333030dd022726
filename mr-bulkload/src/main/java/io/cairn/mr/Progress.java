package io.cairn.mr;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.DoubleConsumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar: redrawn in place on a terminal, and a line now and then in a log. */
final class Progress implements DoubleConsumer, AutoCloseable {
  private static final int WIDTH = 72;
  private static final Duration ON_TERMINAL = Duration.ofMillis(200);
  private static final Duration IN_LOG = Duration.ofSeconds(10);

  private final String task;
  private final PrintWriter err;
  // Java cannot tell whether standard error is a terminal, so the launcher says it.
  private final boolean terminal = Boolean.getBoolean("cairn.terminal");
  private final long start = System.nanoTime();
  private @Nullable ProgressBar bar;
  private String drawn = "";

  Progress(PrintWriter err) {
    this("loading", err);
  }

  Progress(String task, PrintWriter err) {
    this.task = task;
    this.err = err;
  }

  @Override
  public void accept(double done) {
    if (bar == null && (terminal || elapsed().compareTo(IN_LOG) > 0)) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(100)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis((int) (terminal ? ON_TERMINAL : IN_LOG).toMillis())
              .startsFrom((long) (100 * done), elapsed())
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
              .build();
    }
    if (bar != null) {
      bar.stepTo((long) (100 * done));
    }
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - start);
  }

  private synchronized void draw(String line) {
    if (!line.equals(drawn)) {
      drawn = line;
      err.print(terminal ? "\r" + line : line + "\n");
      err.flush();
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      if (terminal) {
        draw(" ".repeat(WIDTH) + "\r");
      }
      bar = null;
    }
  }
}
