package io.cairn.fs;

import static java.util.Objects.requireNonNull;

import io.cairn.error.Failures;
import io.cairn.error.IoAction;
import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/**
 * Runs file work on another thread, and waits for it. An interrupt would close a channel or end a
 * remote call in its midst; this way the caller gets it when the work is done.
 */
public final class Uninterrupted {

  private Uninterrupted() {}

  /** On a new thread, which acts as the same Hadoop user. */
  public static void run(IoAction work) throws IOException {
    await(start(work));
  }

  static void run(Executor thread, IoAction work) throws IOException {
    await(start(thread, work));
  }

  static Future<?> start(IoAction work) {
    return start(task -> new Thread(task, "cairn-uninterrupted").start(), work);
  }

  private static Future<?> start(Executor thread, IoAction work) {
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              work.run();
              return true;
            });
    thread.execute(task);
    return task;
  }

  /** The result of work that is under way, or its failure as it was thrown. */
  public static <T> T await(Future<T> task) throws IOException {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return task.get();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } catch (ExecutionException e) {
      throw Failures.rethrow(requireNonNull(e.getCause()));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
