package io.cairn.scan;

import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import java.io.IOException;

/**
 * Merges sorted runs a row at a time. A heap orders the runs by their next row, and the runs that
 * hold the least are taken out of it together. Cells are compared only where several of those
 * belong to one family, so a row that one run holds costs one comparison, whatever its width.
 *
 * <p>Runs are moved around as indexes, because storing a reference costs a collector barrier.
 */
final class RowMerge {
  private final SortedRun[] runs;

  // The runs that stand at a later row, as a binary heap ordered by row, then index.
  private final int[] heap;
  private int heapSize;

  // The runs that hold the current row, by family. Those from first to familyEnd have cells left
  // in the current family, and are sorted by these.
  private final int[] holders;
  private int first;
  private int familyEnd;
  private int holderCount;

  private int current = -1;

  /** The runs must be in the order of their families. */
  RowMerge(SortedRun[] runs) {
    this.runs = runs;
    this.heap = new int[runs.length];
    this.holders = new int[runs.length];
  }

  /** Makes the first move. */
  Step start() throws IOException {
    for (int run = 0; run < runs.length; run++) {
      if (runs[run].openNext() != Step.END) {
        push(run);
      }
    }
    return takeRow();
  }

  /** Moves on from a cell; there is no move after the end. */
  Step next() throws IOException {
    Step step = runs[current].next();
    if (step == Step.CELL) {
      if (familyEnd - first > 1) {
        sink(first);
        current = holders[first];
      }
      return Step.CELL;
    }
    if (step == Step.ROW && holderCount - first == 1 && isAlone(current)) {
      return Step.ROW;
    }
    return leaveRow(step);
  }

  /** The index of the run that has the current cell. */
  int current() {
    return current;
  }

  /** How many runs have cells left in the current row and family. */
  int sharers() {
    return familyEnd - first;
  }

  /** The index of one of the {@link #sharers}. */
  int sharer(int position) {
    return holders[first + position];
  }

  private boolean isAlone(int run) {
    return heapSize == 0 || compareRows(run, heap[0]) < 0;
  }

  private Step leaveRow(Step step) {
    if (step != Step.END) {
      push(current);
    }
    if (++first < familyEnd) {
      current = holders[first];
      return Step.CELL;
    }
    if (first < holderCount) {
      takeFamily();
      return Step.FAMILY;
    }
    return takeRow();
  }

  private Step takeRow() {
    if (heapSize == 0) {
      return Step.END;
    }
    first = 0;
    holderCount = 0;
    do {
      holders[holderCount++] = pop();
    } while (heapSize > 0 && compareRows(holders[0], heap[0]) == 0);
    takeFamily();
    return Step.ROW;
  }

  private void takeFamily() {
    int family = runs[holders[first]].family();
    familyEnd = first + 1;
    while (familyEnd < holderCount && runs[holders[familyEnd]].family() == family) {
      familyEnd++;
    }
    for (int position = familyEnd - 2; position >= first; position--) {
      sink(position);
    }
    current = holders[first];
  }

  /** Moves a holder to its place among the sorted ones after it. */
  private void sink(int position) {
    int run = holders[position];
    int at = position;
    while (at + 1 < familyEnd && precedes(runs[holders[at + 1]], runs[run])) {
      holders[at] = holders[at + 1];
      at++;
    }
    holders[at] = run;
  }

  private static boolean precedes(SortedRun left, SortedRun right) {
    Cell a = left.cell();
    Cell b = right.cell();
    int order = compareQualifiers(a.qualifier(), b.qualifier());
    if (order != 0) {
      return order < 0;
    }
    if (a.timestamp() != b.timestamp()) {
      return a.timestamp() > b.timestamp();
    }
    return a.type() != b.type() ? a.type() > b.type() : left.winsOver(right);
  }

  private static int compareQualifiers(ByteView a, ByteView b) {
    long left = a.prefix();
    long right = b.prefix();
    if (left != right) {
      return Long.compareUnsigned(left, right);
    }
    return a.length() <= Long.BYTES || b.length() <= Long.BYTES
        ? a.length() - b.length()
        : a.compare(b);
  }

  private int compareRows(int left, int right) {
    return runs[left].cell().row().compare(runs[right].cell().row());
  }

  private boolean isAbove(int left, int right) {
    int order = compareRows(left, right);
    return order != 0 ? order < 0 : left < right;
  }

  private void push(int run) {
    int at = heapSize++;
    while (at > 0 && isAbove(run, heap[(at - 1) >> 1])) {
      heap[at] = heap[(at - 1) >> 1];
      at = (at - 1) >> 1;
    }
    heap[at] = run;
  }

  private int pop() {
    int top = heap[0];
    int run = heap[--heapSize];
    int at = 0;
    for (int child = 1; child < heapSize; child = 2 * at + 1) {
      if (child + 1 < heapSize && isAbove(heap[child + 1], heap[child])) {
        child++;
      }
      if (isAbove(run, heap[child])) {
        break;
      }
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = run;
    return top;
  }
}
