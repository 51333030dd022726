package io.cairn.it.benchmark.store;

import io.cairn.schema.Schema;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * Times Cairn's reads in a table of any size. Its arguments are the runs, a folder, and those of
 * {@link CopiedCalls}. It prints as {@link StoreSide}.
 */
public final class ScaleSide {
  private static final Duration RUN = Duration.ofMillis(400);
  private static final long CACHE_BYTES_FOR_ROW = 200;
  private static final long SMALL_CACHE_BYTES_FOR_ROW = 9;

  private static final int ROWS_FOR_WARMING_GET = 5;

  private final int runs;
  private final CopiedCalls calls;
  private final Pace pace;

  private ScaleSide(int runs, CopiedCalls calls) {
    this.runs = runs;
    this.calls = calls;
    this.pace = new Pace(calls.rows(), RUN);
  }

  public static void main(String[] arguments) throws IOException {
    CopiedCalls calls = CopiedCalls.read(List.of(arguments).subList(2, arguments.length));
    new ScaleSide(Integer.parseInt(arguments[0]), calls).run(arguments[1], calls.schema());
  }

  private void run(String folder, Schema schema) throws IOException {
    try (RowStore store = open(folder, schema, SMALL_CACHE_BYTES_FOR_ROW)) {
      calls.putInto(store);
      store.flush();
      store.compact();
      time(StoreLine.UNCACHED, (row, sink) -> store.get(calls.row(row).key, sink));
    }
    try (RowStore store = open(folder, schema, CACHE_BYTES_FOR_ROW)) {
      // A block comes in when it is missed twice in a short while.
      for (int get = 0; get < calls.rows() / ROWS_FOR_WARMING_GET; get++) {
        store.get(calls.row(get / 2).key, new Pace.Glance());
      }
      time(StoreLine.CACHED, (row, sink) -> store.get(calls.row(row).key, sink));
      time(
          StoreLine.SCANS,
          (row, sink) -> store.scan(calls.row(row).key, StoreSide.SCAN_ROWS, sink));
    }
  }

  private RowStore open(String folder, Schema schema, long cacheBytesForRow) throws IOException {
    return new CairnStore(
        new Setup(folder, schema, Trial.Usage.PLAIN, cacheBytesForRow * calls.rows(), false));
  }

  private void time(StoreLine line, Pace.Step step) throws IOException {
    pace.time(runs, step, (nanos, steps) -> StoreSide.print(line.toString(), nanos, steps, "-"));
  }
}
