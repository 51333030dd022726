package io.cairn.it;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Delete;
import io.cairn.api.Durability;
import io.cairn.api.Get;
import io.cairn.api.Increment;
import io.cairn.api.Put;
import io.cairn.store.FencedException;
import io.cairn.store.StoreOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * A process that writes to a table until it is killed or fenced, and prints each write that was
 * acknowledged. Its arguments are the table and its lease in milliseconds.
 *
 * <p>Write n of a thread is one batch: it counts itself, puts row n in two families, and deletes
 * the row of {@link #KEPT_ROWS} writes before. So the counter alone says what a table must hold.
 */
final class KilledWriter {
  static final List<String> THREADS = List.of("a", "b", "c");
  static final int KEPT_ROWS = 50;
  static final String FENCED = "fenced";

  /** So small that flushes, log rolls and compactions go on all the time. */
  private static final long FLUSH_BYTES = 20_000;

  private KilledWriter() {}

  static String row(String thread, long write) {
    return "%s-%08d".formatted(thread, write);
  }

  public static void main(String[] arguments) throws IOException {
    StoreOptions options =
        StoreOptions.DEFAULT
            .withLease(Duration.ofMillis(Long.parseLong(arguments[1])))
            .withFlushBytes(FLUSH_BYTES)
            .withLogBytes(FLUSH_BYTES);
    Table table = Cairn.open(arguments[0], new Configuration(), options);
    for (String thread : THREADS) {
      new Thread(() -> writeOn(table, thread)).start();
    }
  }

  private static void writeOn(Table table, String thread) {
    // A process that is killed loses nothing at either level.
    Durability level = thread.equals("a") ? Durability.SYNC_WAL : Durability.FSYNC_WAL;
    try {
      for (long n = table.get(new Get(thread)).counter("d", "writes") + 1; ; n++) {
        String row = row(thread, n);
        table.mutate(
            List.of(
                new Increment(thread).add("d", "writes", 1).durability(level),
                new Put(row).add("d", "q", row).add("e", "q", row).durability(level),
                new Delete(row(thread, Math.max(0, n - KEPT_ROWS))).durability(level)));
        System.out.println(thread + " " + n);
      }
    } catch (IOException | RuntimeException e) {
      System.out.println(e instanceof FencedException ? FENCED : e.toString());
    }
  }
}
