package io.cairn.it.benchmark.store;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the suite asks of each store. Every put is logged; threads may put at the same time. */
interface RowStore extends Closeable {
  /** Is shown what a read finds, in order. The bytes hold only during the call. */
  interface Sink {
    void accept(byte[] bytes, int offset, int length);

    void accept(@Nullable Object value);
  }

  void put(List<Entry> batch) throws IOException;

  /** Deletes whole rows. */
  void delete(List<Entry> batch) throws IOException;

  /** Adds one to a row's {@link Setup#COUNTER}, and returns the sum. */
  long increment(byte[] key) throws IOException;

  /** Shows the values of a row, if it exists. */
  void get(byte[] key, Sink sink) throws IOException;

  /** Shows the key and then the values of each of the first rows from {@code start} on. */
  void scan(byte[] start, int rows, Sink sink) throws IOException;

  /** Returns when all that has been put is in sorted files. */
  void flush() throws IOException;

  /** Returns when those files are one sorted run. */
  void compact() throws IOException;
}
