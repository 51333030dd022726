package io.cairn.cell;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** Binary search by position, for what is no list or array of objects that compare with a key. */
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

  /**
   * The position of a key or, if it is absent, the complement of the position that it would have.
   *
   * @param order how the key compares with what stands at a position
   */
  public static int find(int from, int to, IntUnaryOperator order) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int found = order.applyAsInt(middle);
      if (found == 0) {
        return middle;
      }
      low = found > 0 ? middle + 1 : low;
      high = found > 0 ? high : middle;
    }
    return ~low;
  }

  /** The same among sorted strings, from {@code from} on. */
  public static int find(List<ByteString> sorted, int from, ByteView key) {
    return find(from, sorted.size(), position -> key.compare(sorted.get(position)));
  }
}
