package io.cairn.store;

import static java.util.Objects.requireNonNull;

import io.cairn.hfile.BlockCache;
import io.cairn.memstore.Memstore;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The heap that open tables share for their memstores and their block cache. When the memstores
 * that take writes fill half of their room, the largest is flushed. When all memstores fill the
 * room, writes wait.
 */
public final class StoreMemory {
  /** What tables use unless they are given another: a quarter of the heap for each purpose. */
  public static final StoreMemory SHARED =
      new StoreMemory(Runtime.getRuntime().maxMemory() / 4, Runtime.getRuntime().maxMemory() / 4);

  private final long memstoreBytes;
  private final BlockCache cache;
  private final List<Member> members = new CopyOnWriteArrayList<>();

  /** A table that is open for writing. */
  interface Member {
    View view();

    /** Starts the flush of a memstore, without waiting for it. */
    void relieve(Memstore memstore);

    /** Throws if the last flush has failed. */
    void checkFlushing() throws IOException;

    /** Whether this thread is writing a group, for which the table's flushes wait. */
    boolean isOwnTurn();
  }

  /** Room for the tables that are opened with it, in bytes of the heap. */
  public StoreMemory(long memstoreBytes, long cacheBytes) {
    this(memstoreBytes, cacheOf(cacheBytes));
  }

  /**
   * @hidden
   */
  public StoreMemory(long memstoreBytes, BlockCache cache) {
    StoreOptions.checkRange("the memory for memstores", memstoreBytes, 1, Long.MAX_VALUE);
    this.memstoreBytes = memstoreBytes;
    this.cache = cache;
  }

  private static BlockCache cacheOf(long bytes) {
    StoreOptions.checkRange("the memory for the cache", bytes, 0, Long.MAX_VALUE);
    return new BlockCache(bytes);
  }

  BlockCache cache() {
    return cache;
  }

  void join(Member member) {
    members.add(member);
  }

  void leave(Member member) {
    members.remove(member);
  }

  /** For a write that waits: it would wait for good if flushes that it depends on keep failing. */
  void checkFlushing(Member waiting) throws IOException {
    for (Member member : makeRoom() ? List.of(waiting) : members) {
      member.checkFlushing();
    }
  }

  boolean isHeldUpByThisThread() {
    return members.stream().anyMatch(Member::isOwnTurn);
  }

  /** Starts the flush that is due, if any, and says whether a write may go ahead. */
  boolean makeRoom() {
    long all = 0;
    long active = 0;
    long most = 0;
    Member largest = null;
    Memstore fullest = null;
    for (Member member : members) {
      View view = member.view();
      long bytes = view.active().bytes();
      all += view.memstoreBytes();
      active += bytes;
      if (bytes > most) {
        most = bytes;
        largest = member;
        fullest = view.active();
      }
    }
    if (largest != null && active > memstoreBytes / 2) {
      largest.relieve(requireNonNull(fullest));
    }
    return all < memstoreBytes;
  }
}
