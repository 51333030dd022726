package io.cairn.it.benchmark.store;

import static io.cairn.it.benchmark.store.StoreLine.ABSENT;
import static io.cairn.it.benchmark.store.StoreLine.BATCHED;
import static io.cairn.it.benchmark.store.StoreLine.CACHED;
import static io.cairn.it.benchmark.store.StoreLine.FSYNCED;
import static io.cairn.it.benchmark.store.StoreLine.SCANS;
import static io.cairn.it.benchmark.store.StoreLine.UNCACHED;

import io.cairn.it.benchmark.store.RowStore.Sink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Times one store. Its arguments are the runs, a folder, the lines, the store and the calls. For
 * each run it prints the line, the nanoseconds that a million operations take, and the answer.
 */
public final class StoreSide {
  static final int BATCH_ROWS = 100;
  private static final int SCAN_ROWS = 100;
  private static final int WRITING_THREADS = 16;
  private static final int ROWS_PER_FSYNCED_PUT = 50;

  /** Holds a million rows in the largest encoding twice over. */
  private static final long LARGE_CACHE_BYTES = 1200 << 20;

  /** How many of a line's reads make its answer. */
  private static final int COMPARED_READS = 2000;

  private static final int READS_BETWEEN_LOOKS_AT_THE_CLOCK = 50;
  private static final Duration RUN_FOR_A_MILLION_ROWS = Duration.ofMillis(600);
  private static final int WARM_UP_RUNS = 3;

  private interface Read {
    void run(int row, Sink sink) throws IOException;
  }

  /** Touches both ends of each value, which costs next to nothing beside the read. */
  private static final class Glance implements Sink {
    private long sum;

    @Override
    public void accept(byte[] bytes, int offset, int length) {
      sum += bytes[offset] + bytes[offset + length - 1];
    }
  }

  private final int runs;
  private final Path folder;
  private final Contender contender;
  private final List<Call> calls;
  private final long smallCacheBytes;
  private final Glance glance = new Glance();
  private int nextRow;

  private StoreSide(int runs, Path folder, Contender contender, Path tsv) throws IOException {
    this.runs = runs;
    this.folder = folder;
    this.contender = contender;
    this.calls = Call.read(tsv, Long.MAX_VALUE);
    this.smallCacheBytes = Files.size(tsv) / 10;
  }

  public static void main(String[] arguments) throws Exception {
    // HBase's threads would keep a JVM that has failed alive.
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          System.err.println(ExceptionUtils.getStackTrace(failure));
          System.exit(1);
        });
    new StoreSide(
            Integer.parseInt(arguments[0]),
            Path.of(arguments[1]),
            Contender.valueOf(arguments[3]),
            Path.of(arguments[4]))
        .run(Arrays.stream(arguments[2].split(",")).map(StoreLine::valueOf).toList());
  }

  private void run(List<StoreLine> lines) throws Exception {
    boolean reads = Stream.of(CACHED, UNCACHED, ABSENT, SCANS).anyMatch(lines::contains);
    if (lines.contains(BATCHED)) {
      timeBatches();
    } else if (reads) {
      load(calls);
    }
    if (reads) {
      timeReads(lines);
    }
    if (lines.contains(FSYNCED)) {
      timeFsyncedPuts();
    }
  }

  private void timeBatches() throws IOException {
    load(calls.subList(0, calls.size() / 5));
    // HBase takes long enough for one run in each encoding, of which the best counts.
    List<Long> nanos = new ArrayList<>();
    for (int run = contender.isHBase() ? 1 : runs; run > 0; run--) {
      nanos.add(load(calls));
    }
    try (RowStore store = contender.open(folder, smallCacheBytes, false)) {
      String answer = Digest.ofAll(store);
      nanos.forEach(time -> print(BATCHED, time, calls.size(), answer));
    }
  }

  /** Fills a new store, and returns the time from the first put until all is flushed. */
  private long load(List<Call> rows) throws IOException {
    try (RowStore store = emptyStore(false)) {
      long start = System.nanoTime();
      for (int from = 0; from < rows.size(); from += BATCH_ROWS) {
        store.put(rows.subList(from, Math.min(rows.size(), from + BATCH_ROWS)));
      }
      store.flush();
      return System.nanoTime() - start;
    }
  }

  private RowStore emptyStore(boolean fsync) throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
    System.gc();
    return contender.open(folder, smallCacheBytes, fsync);
  }

  private void timeReads(List<StoreLine> lines) throws IOException {
    byte[][] keys = calls.stream().map(call -> call.key.clone()).toArray(byte[][]::new);
    try (RowStore store = contender.open(folder, smallCacheBytes, false)) {
      store.compact();
      if (lines.contains(UNCACHED)) {
        time(UNCACHED, (row, sink) -> store.get(keys[row], sink));
      }
    }
    try (RowStore store = contender.open(folder, LARGE_CACHE_BYTES, false)) {
      // Even the smallest blocks hold more than ten rows, so these gets bring them all in.
      byte[][] sorted = keys.clone();
      Arrays.parallelSort(sorted, Arrays::compareUnsigned);
      for (int row = 0; row < sorted.length; row += 10) {
        store.get(sorted[row], glance);
      }
      if (lines.contains(CACHED)) {
        time(CACHED, (row, sink) -> store.get(keys[row], sink));
      }
      if (lines.contains(ABSENT)) {
        byte[][] absent = calls.stream().map(Call::absentKey).toArray(byte[][]::new);
        time(ABSENT, (row, sink) -> store.get(absent[row], sink));
      }
      if (lines.contains(SCANS)) {
        time(SCANS, (row, sink) -> store.scan(keys[row], SCAN_ROWS, sink));
      }
    }
  }

  /** Each run lasts a fixed time, and goes on through the rows from where the last one ended. */
  private void time(StoreLine line, Read read) throws IOException {
    Digest answer = new Digest();
    for (int row = 0; row < Math.min(COMPARED_READS, calls.size()); row++) {
      read.run(row, answer);
    }
    System.gc();
    long runNanos = RUN_FOR_A_MILLION_ROWS.toNanos() * calls.size() / 1_000_000;
    for (int run = -WARM_UP_RUNS; run < runs; run++) {
      long start = System.nanoTime();
      long reads = 0;
      do {
        readSome(read);
        reads += READS_BETWEEN_LOOKS_AT_THE_CLOCK;
      } while (System.nanoTime() - start < runNanos);
      if (run >= 0) {
        print(line, System.nanoTime() - start, reads, answer.toString());
      }
    }
    System.err.println(line + ": the ends of the values add up to " + glance.sum);
  }

  private void readSome(Read read) throws IOException {
    for (int i = 0; i < READS_BETWEEN_LOOKS_AT_THE_CLOCK; i++) {
      read.run(nextRow, glance);
      nextRow = nextRow + 1 == calls.size() ? 0 : nextRow + 1;
    }
  }

  private void timeFsyncedPuts() throws IOException, InterruptedException, ExecutionException {
    int puts = calls.size() / ROWS_PER_FSYNCED_PUT;
    List<Long> nanos = new ArrayList<>();
    ExecutorService threads = Executors.newFixedThreadPool(WRITING_THREADS);
    try (RowStore store = emptyStore(true)) {
      for (int run = -1; run < runs; run++) {
        int first = (run + 1) * puts;
        AtomicInteger taken = new AtomicInteger();
        Callable<Integer> writer =
            () -> {
              int put;
              while ((put = taken.getAndIncrement()) < puts) {
                store.put(List.of(calls.get((first + put) % calls.size())));
              }
              return put;
            };
        long start = System.nanoTime();
        for (Future<Integer> done :
            threads.invokeAll(Collections.nCopies(WRITING_THREADS, writer))) {
          done.get();
        }
        nanos.add(System.nanoTime() - start);
      }
      String answer = Digest.ofAll(store);
      nanos.stream().skip(1).forEach(time -> print(FSYNCED, time, puts, answer));
    } finally {
      threads.shutdown();
    }
  }

  private static void print(StoreLine line, long nanos, long operations, String answer) {
    System.out.println(line.name() + "\t" + Math.round(1e6 * nanos / operations) + "\t" + answer);
  }
}
