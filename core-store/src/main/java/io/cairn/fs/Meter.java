package io.cairn.fs;

import java.util.function.DoubleConsumer;

/** Adds up the progress of pieces of work, which may run on several threads. */
public final class Meter {
  private final double total;
  private final DoubleConsumer listener;
  private double done;

  /**
   * @param total the sum of the pieces' sizes, in any unit
   * @param listener hears how much of it is done, from 0 to 1, on one thread at a time
   */
  public Meter(double total, DoubleConsumer listener) {
    this.total = total;
    this.listener = listener;
  }

  /** Takes how much of one piece is done, from 0 to 1. An estimate beyond 1 counts as 1. */
  public DoubleConsumer piece(double size) {
    return new DoubleConsumer() {
      private double counted;

      @Override
      public void accept(double share) {
        double now = Math.min(1, share);
        if (now > counted) {
          add(size * (now - counted));
          counted = now;
        }
      }
    };
  }

  private synchronized void add(double amount) {
    done += amount;
    listener.accept(done < total ? done / total : 1);
  }
}
