package io.cairn.store;

import io.cairn.api.Durability;
import io.cairn.error.Failures;
import io.cairn.error.IoAction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Group commit. A thread that finds nobody writing writes the changes of all that wait, with one
 * sync, and wakes them. Whatever else changes the log or the memstore takes the same turn.
 */
final class WriteQueue {
  private static final long LARGEST_GROUP = 16 << 20;
  private static final long LONGEST_LINGER_NANOS = 1_000_000;

  /** Where groups take less, waking their threads would take about as long as the sync. */
  private static final long QUICK_GROUP_NANOS = 250_000;

  /** Writes a group. It may fail single requests; if it throws, all others have failed too. */
  interface GroupWriter {
    void write(List<Request> group) throws IOException;
  }

  /** A change, and the thread that waits for it. */
  static final class Request {
    final Change change;
    private final Thread thread = Thread.currentThread();
    private @Nullable Throwable failure;
    private volatile boolean done;

    private Request(Change change) {
      this.change = change;
    }

    void fail(Throwable cause) {
      failure = failure == null ? cause : failure;
    }
  }

  private final GroupWriter writer;
  private final Queue<Request> waiting = new ConcurrentLinkedQueue<>();
  private final ReentrantLock turn = new ReentrantLock();

  // About the last group: how many threads were writing then, and how long it took.
  private int recentWriters;
  private volatile long recentNanos;

  WriteQueue(GroupWriter writer) {
    this.writer = writer;
  }

  boolean isBusy() {
    return turn.isLocked();
  }

  boolean isOwnTurn() {
    return turn.isHeldByCurrentThread();
  }

  /** Returns when the change has been written. An interrupt does not end the wait, but is kept. */
  void submit(Change change) throws IOException {
    Request request = new Request(change);
    waiting.add(request);
    boolean interrupted = false;
    long start = System.nanoTime();
    while (!request.done) {
      interrupted |= Thread.interrupted();
      // Those who queue for a turn go first, or a stream of writes would keep them out.
      if (!turn.hasQueuedThreads() && turn.tryLock()) {
        lead(request);
      } else if (recentNanos < QUICK_GROUP_NANOS
          && System.nanoTime() - start < 2 * QUICK_GROUP_NANOS) {
        giveWay();
      } else {
        LockSupport.park(this);
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (request.failure != null) {
      throw Failures.rethrow(request.failure);
    }
  }

  private void lead(Request own) {
    List<Request> group = new ArrayList<>();
    try {
      if (!own.done) {
        gather(group);
        long start = System.nanoTime();
        writer.write(group);
        recentNanos = System.nanoTime() - start;
        recentWriters = group.size() + waiting.size();
      }
    } catch (Throwable e) {
      group.forEach(request -> request.fail(e));
    } finally {
      group.forEach(request -> request.done = true);
      turn.unlock();
      for (Request request : group) {
        if (!request.equals(own)) {
          LockSupport.unpark(request.thread);
        }
      }
      wakeNext();
    }
  }

  /**
   * The threads that the last sync has set free are about to come back. Waiting a little for them
   * makes one sync of what would be two.
   */
  private void gather(List<Request> group) {
    long deadline = System.nanoTime() + Math.min(LONGEST_LINGER_NANOS, recentNanos / 2);
    boolean syncs = false;
    for (long bytes = 0; bytes < LARGEST_GROUP; ) {
      Request next = waiting.poll();
      if (next != null) {
        group.add(next);
        bytes += next.change.bytes();
        syncs |= next.change.durability() == Durability.FSYNC_WAL;
      } else if (syncs && group.size() < recentWriters && System.nanoTime() - deadline < 0) {
        giveWay();
      } else {
        return;
      }
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // Other writers need this core, and a sleep is too long.
  private static void giveWay() {
    Thread.yield();
  }

  private void wakeNext() {
    Request next = waiting.peek();
    if (next != null) {
      LockSupport.unpark(next.thread);
    }
  }

  void exclusively(IoAction work) throws IOException {
    turn.lock();
    try {
      work.run();
    } finally {
      turn.unlock();
      wakeNext();
    }
  }
}
