package io.cairn.it.benchmark.store;

import io.cairn.schema.Schema;
import io.cairn.store.StoreMemory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Fills a table with Cairn's default settings, scans it and gets from it. Its arguments are a
 * folder, the calls, their number, how many times as many rows to write, and their schema.
 */
public final class SmallHeap {
  /** The input is kept in the heap too, so a part of it is written again under other keys. */
  private static final int COPIES = 10;

  private static final int GETS = 10_000;

  private SmallHeap() {}

  public static void main(String[] arguments) throws IOException {
    Schema schema = Schema.parse(arguments[4], "id");
    Setup setup = new Setup(arguments[0], schema, Trial.Usage.PLAIN, 0, false);
    List<Entry> calls =
        Entry.read(Path.of(arguments[1]), schema, Long.parseLong(arguments[2]) / COPIES);
    int copies = COPIES * Integer.parseInt(arguments[3]);
    try (RowStore store = new CairnStore(setup, StoreMemory.SHARED)) {
      List<Entry> batch = new ArrayList<>();
      for (int copy = 0; copy < copies; copy++) {
        for (Entry call : calls) {
          batch.add(call.copy(copy));
          if (batch.size() == StoreSide.BATCH_ROWS) {
            store.put(batch);
            batch.clear();
          }
        }
      }
      store.put(batch);
      Digest found = new Digest();
      store.scan(new byte[0], Integer.MAX_VALUE, found);
      for (int get = 0; get < GETS; get++) {
        store.get(calls.get(get % calls.size()).copy(get % copies).key, found);
      }
      long rows = (long) calls.size() * copies;
      long expected = rows + (rows + GETS) * (schema.size() - 1);
      if (found.values() != expected) {
        throw new IllegalStateException("read " + found + ", not " + expected);
      }
    }
  }
}
