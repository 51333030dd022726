package io.cairn.it.benchmark.store;

import io.cairn.store.StoreMemory;
import java.io.IOException;
import java.util.List;

/**
 * Fills a table with Cairn's default settings, scans it and gets from it. Its arguments are a
 * folder, and those of {@link CopiedCalls}.
 */
public final class SmallHeap {
  private static final int GETS = 10_000;

  private SmallHeap() {}

  public static void main(String[] arguments) throws IOException {
    CopiedCalls calls = CopiedCalls.read(List.of(arguments).subList(1, arguments.length));
    Setup setup = new Setup(arguments[0], calls.schema(), Trial.Usage.PLAIN, 0, false);
    try (RowStore store = new CairnStore(setup, StoreMemory.SHARED)) {
      calls.putInto(store);
      Digest found = new Digest();
      store.scan(new byte[0], Integer.MAX_VALUE, found);
      for (int get = 0; get < GETS; get++) {
        store.get(calls.row(get % calls.rows()).key, found);
      }
      long rows = calls.rows();
      long expected = rows + (rows + GETS) * (calls.schema().size() - 1);
      if (found.values() != expected) {
        throw new IllegalStateException("read " + found + ", not " + expected);
      }
    }
  }
}
