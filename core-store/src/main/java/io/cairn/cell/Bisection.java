package io.cairn.cell;

import java.util.function.IntPredicate;

/**
 * Binary search by position, for what is no list or array of objects that compare with the key. A
 * search that runs for each row of a scan or a load is spelled out instead, because its test would
 * be allocated wherever the compiler does not inline this.
 */
public final class Bisection {
  private Bisection() {}

  /**
   * The first position from {@code from} on that fails a test, or else {@code to}. No position may
   * pass after one that fails.
   */
  public static int skipWhile(int from, int to, IntPredicate test) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(middle)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
