package io.cairn.cell;

import java.util.List;
import java.util.function.IntPredicate;

/**
 * Binary search by position, for what is no list or array of objects that compare with the key. A
 * search that runs for each row of a scan or a load does without {@link #skipWhile}, whose test
 * would be allocated wherever the compiler does not inline it.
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

  /**
   * The position of a key among sorted strings from {@code from} on or, if it is absent, the
   * complement of the position that it would have.
   */
  public static int find(List<ByteString> sorted, int from, ByteView key) {
    int low = from;
    int high = sorted.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order = key.compare(sorted.get(middle));
      if (order == 0) {
        return middle;
      }
      low = order > 0 ? middle + 1 : low;
      high = order > 0 ? high : middle;
    }
    return ~low;
  }
}
