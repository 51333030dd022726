package io.cairn.it.benchmark.store;

import io.cairn.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** More rows than the heap could hold as input: some calls, each again under other keys. */
record CopiedCalls(Schema schema, List<Entry> calls, int copies) {
  private static final int LEAST_COPIES = 10;

  /**
   * The arguments are a file of calls, their number, how many times as many rows to make, and their
   * schema.
   */
  static CopiedCalls read(List<String> arguments) throws IOException {
    Schema schema = Schema.parse(arguments.get(3), "id");
    long kept = Long.parseLong(arguments.get(1)) / LEAST_COPIES;
    int copies = LEAST_COPIES * Integer.parseInt(arguments.get(2));
    return new CopiedCalls(schema, Entry.read(Path.of(arguments.get(0)), schema, kept), copies);
  }

  int rows() {
    return calls.size() * copies;
  }

  /** Rows that follow one another lie far apart. */
  Entry row(int number) {
    int call = number % calls.size();
    return calls.get(call).copy((call + number / calls.size()) % copies);
  }

  void putInto(RowStore store) throws IOException {
    for (int first = 0; first < rows(); first += StoreSide.BATCH_ROWS) {
      List<Entry> batch = new ArrayList<>();
      for (int row = first; row < Math.min(rows(), first + StoreSide.BATCH_ROWS); row++) {
        batch.add(row(row));
      }
      store.put(batch);
    }
  }
}
