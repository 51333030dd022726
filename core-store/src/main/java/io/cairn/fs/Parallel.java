package io.cairn.fs;

import static java.util.Objects.requireNonNull;

import io.cairn.error.Failures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Runs independent pieces of file work on all cores. */
public final class Parallel {
  /** Work on one item. */
  public interface Work<T, R> {
    R apply(T item) throws IOException;
  }

  private Parallel() {}

  /**
   * The results, in the order of the items. The first failure in that order is thrown as it is, and
   * only when no work is running any more, so the caller can clean up.
   */
  public static <T, R> List<R> map(List<T> items, Work<T, R> work) throws IOException {
    ExecutorService threads =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      try {
        return collect(items.stream().map(item -> threads.submit(() -> work.apply(item))).toList());
      } finally {
        threads.shutdownNow();
        threads.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
      }
    } catch (InterruptedException e) {
      throw Failures.interrupted();
    }
  }

  private static <R> List<R> collect(List<Future<R>> futures)
      throws IOException, InterruptedException {
    List<R> results = new ArrayList<>();
    try {
      for (Future<R> future : futures) {
        results.add(future.get());
      }
    } catch (ExecutionException e) {
      throw Failures.rethrow(requireNonNull(e.getCause()));
    }
    return results;
  }
}
