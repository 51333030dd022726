package io.cairn.it.benchmark.store;

import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Times an operation on one row after another, in runs that each last a fixed time. */
final class Pace {
  private static final int WARM_UP_RUNS = 3;
  private static final int STEPS_BETWEEN_LOOKS_AT_THE_CLOCK = 10;

  interface Step {
    void run(int row, RowStore.Sink sink) throws IOException;
  }

  /** Is told each timed run. */
  interface Runs {
    void add(long nanos, long operations);
  }

  /** Touches both ends of each value, which costs next to nothing beside the read. */
  static final class Glance implements RowStore.Sink {
    private long sum;

    @Override
    public void accept(byte[] bytes, int offset, int length) {
      sum += bytes[offset] + bytes[offset + length - 1];
    }

    @Override
    public void accept(@Nullable Object value) {
      sum += Objects.hashCode(value);
    }
  }

  private final int rows;
  private final Duration length;
  private final Glance glance = new Glance();
  private int nextRow;

  Pace(int rows, Duration length) {
    this.rows = rows;
    this.length = length;
  }

  /** Each run goes on through the rows from where the last one ended. */
  void time(int runs, Step step, Runs results) throws IOException {
    System.gc();
    for (int run = -WARM_UP_RUNS; run < runs; run++) {
      long start = System.nanoTime();
      long steps = 0;
      do {
        takeSome(step);
        steps += STEPS_BETWEEN_LOOKS_AT_THE_CLOCK;
      } while (System.nanoTime() - start < length.toNanos());
      if (run >= 0) {
        results.add(System.nanoTime() - start, steps);
      }
    }
    System.err.println("The ends of the values add up to " + glance.sum);
  }

  private void takeSome(Step step) throws IOException {
    for (int i = 0; i < STEPS_BETWEEN_LOOKS_AT_THE_CLOCK; i++) {
      step.run(nextRow, glance);
      nextRow = nextRow + 1 == rows ? 0 : nextRow + 1;
    }
  }
}
