package io.cairn.write;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows into a sorted run. They are sorted a page at a time, within a processor's cache, and
 * the pages are merged: sorting them all at once would wait for memory at every row.
 */
public final class RunBuffer {
  /** With an array's header it fills whole regions of the G1 collector. */
  private static final int PAGE_BYTES = (2 << 20) - 64;

  /** What it takes beside its pages: the rows that are not yet sorted, and the sort's arrays. */
  public static final int BASE_BYTES = 2 * PAGE_BYTES;

  private final LongPredicate allowance;
  private final RowBuffer unsorted = new RowBuffer();
  private final List<ByteBuilder> pages = new ArrayList<>();
  private final Deque<ByteBuilder> spare = new ArrayDeque<>();
  private long pageBytes;

  /**
   * @param allowance says whether the pages may grow to so many bytes
   */
  public RunBuffer(LongPredicate allowance) {
    this.allowance = allowance;
  }

  /** Copies a row, unless it is full. An empty buffer takes any row. */
  public boolean offer(ByteView row) throws IOException {
    if (unsorted.size() > 0 && row.length() > PAGE_BYTES - unsorted.size()) {
      ByteBuilder page = emptyPage(Math.max(PAGE_BYTES, unsorted.size()));
      if (page == null) {
        return false;
      }
      unsorted.sorted().sendTo(sorted -> page.put(sorted.bytes()));
      pages.add(page);
    }
    unsorted.add(row);
    return true;
  }

  private @Nullable ByteBuilder emptyPage(int bytes) {
    while (!spare.isEmpty()) {
      ByteBuilder page = spare.pop();
      if (page.array().length >= bytes) {
        return page.clear();
      }
      pageBytes -= page.array().length;
    }
    if (!allowance.test(pageBytes + bytes)) {
      return null;
    }
    pageBytes += bytes;
    return new ByteBuilder(bytes);
  }

  /** The bytes of its rows. */
  public long size() {
    return unsorted.size() + pages.stream().mapToLong(ByteBuilder::length).sum();
  }

  /** Hands over the rows in order. They are forgotten, and hold until another is offered. */
  public RowSource sorted() {
    List<RowSource> runs = new ArrayList<>(List.of(unsorted.sorted()));
    pages.forEach(page -> runs.add(new RunReader(page.array(), page.length())));
    spare.addAll(pages);
    pages.clear();
    return RunMerge.of(runs);
  }
}
