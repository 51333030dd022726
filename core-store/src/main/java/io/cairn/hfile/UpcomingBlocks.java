package io.cairn.hfile;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.fs.Daemons;
import io.cairn.fs.Uninterrupted;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The blocks that a long scan comes to next, which idle cores decompress and decode meanwhile. The
 * scan's own thread reads the file, and decodes whatever the others have not begun. So it never
 * waits in a queue, and one that is given up leaves nothing to close.
 */
final class UpcomingBlocks {
  private static final int MOST_BLOCKS = 6;
  private static final int MOST_BYTES = 1 << 20;
  private static final int MOST_QUEUED_IN_PROCESS = 64;
  private static final Executor HELPERS = helpers();

  private final CachedFile file;
  private final RowBlockReader source;
  private final KeyRanges wanted;
  private final KeyRange range;
  private final Deque<Pending> pending = new ArrayDeque<>();
  private final Queue<RowBlockReader> idleReaders = new ConcurrentLinkedQueue<>();

  /** The first block that has not been started. */
  private @Nullable IndexCursor next;

  private record Pending(long offset, FutureTask<RowBlock> decoding) {}

  /** The source is the scan's own reader, whose window on the file this moves. */
  UpcomingBlocks(CachedFile file, RowBlockReader source, KeyRanges wanted, KeyRange range) {
    this.file = file;
    this.source = source;
    this.wanted = wanted;
    this.range = range;
  }

  private static Executor helpers() {
    int threads = Math.max(1, Runtime.getRuntime().availableProcessors() - 1);
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            1,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MOST_QUEUED_IN_PROCESS),
            Daemons.named("decode"),
            new ThreadPoolExecutor.DiscardPolicy());
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  /** Starts on the blocks after the scan's present one, taking them to be of about its size. */
  void startAfter(IndexCursor present, int blockBytes) throws IOException {
    if (next == null || (next.isValid() && next.offset() <= present.offset())) {
      next = present.copy();
      next.advance();
    }
    int most = Math.min(MOST_BLOCKS, MOST_BYTES / Math.max(1, blockBytes));
    while (pending.size() < most && next.isValid() && !range.endsBefore(next.row())) {
      start(next.copy());
      next.advance();
    }
  }

  private void start(IndexCursor block) throws IOException {
    source.ahead.fetch(block, range);
    ByteString stored = source.blocks.copyOf(block.offset(), block.size());
    FutureTask<RowBlock> decoding = new FutureTask<>(() -> decode(block, stored));
    pending.add(new Pending(block.offset(), decoding));
    HELPERS.execute(decoding);
  }

  private RowBlock decode(IndexCursor block, ByteString stored) throws IOException {
    RowBlockReader idle = idleReaders.poll();
    RowBlockReader reader = idle == null ? new RowBlockReader(file) : idle;
    reader.blocks.setWindow(block.offset(), stored.view());
    RowBlock rows = reader.decode(reader.payload(block), block, wanted, false);
    idleReaders.add(reader);
    return rows;
  }

  /** The block at an offset, or null if it was not started. Those before it are given up. */
  @Nullable RowBlock take(long offset) throws IOException {
    while (!pending.isEmpty() && pending.element().offset() < offset) {
      pending.remove().decoding().cancel(false);
    }
    if (pending.isEmpty() || pending.element().offset() != offset) {
      return null;
    }
    FutureTask<RowBlock> first = pending.element().decoding();
    for (Pending block : pending) {
      if (!first.isDone()) {
        // This does nothing if another thread has begun it.
        block.decoding().run();
      }
    }
    pending.remove();
    return Uninterrupted.await(first);
  }
}
