package io.cairn.store;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.cairn.fs.PositionedInput;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.slf4j.LoggerFactory;

/**
 * Keeps the files that were read last open. Any other is opened again when it is needed, so reads
 * hold nothing between blocks, and a scan outlasts the compaction of its files.
 */
final class StreamPool implements AutoCloseable {
  private static final int MOST_OPEN = 512;

  private final FileSystem fs;
  private final Cache<Path, Handle> open =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumSize(MOST_OPEN)
          .expireAfterAccess(Duration.ofMinutes(5))
          .<Path, Handle>removalListener((path, handle, cause) -> requireNonNull(handle).release())
          .build();
  private volatile boolean closed;

  /** An open file, which the pool and each read in progress hold once. */
  private record Handle(PositionedInput input, AtomicInteger holders) {
    boolean hold() {
      return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void release() {
      try {
        if (holders.decrementAndGet() == 0) {
          input.close();
        }
      } catch (IOException e) {
        LoggerFactory.getLogger(StreamPool.class).warn("Cannot close {}", input.name(), e);
      }
    }
  }

  StreamPool(FileSystem fs) {
    this.fs = fs;
  }

  /** Closing the input does nothing. */
  PositionedInput input(Path path) throws IOException {
    Handle first = hold(path);
    first.release();
    return new PositionedInput() {
      @Override
      public String name() {
        return first.input().name();
      }

      @Override
      public long length() {
        return first.input().length();
      }

      @Override
      public int requestCost() {
        return first.input().requestCost();
      }

      @Override
      public void readFully(long position, byte[] into, int offset, int count) throws IOException {
        read(path, position, into, offset, count);
      }

      @Override
      public void close() {}
    };
  }

  private void read(Path path, long position, byte[] into, int offset, int count)
      throws IOException {
    while (true) {
      Handle handle = hold(path);
      try {
        handle.input().readFully(position, into, offset, count);
        return;
      } catch (IOException e) {
        open.asMap().remove(path, handle);
        // Interrupting one reader of a local file closes it under all the others.
        if (!(e instanceof ClosedChannelException) || Thread.currentThread().isInterrupted()) {
          throw e;
        }
      } finally {
        handle.release();
      }
    }
  }

  private Handle hold(Path path) throws IOException {
    Handle known = open.getIfPresent(path);
    if (known != null && known.hold()) {
      return known;
    }
    Handle fresh = new Handle(PositionedInput.open(fs, path), new AtomicInteger(2));
    open.put(path, fresh);
    if (closed) {
      open.invalidate(path);
    }
    return fresh;
  }

  void forget(Path path) {
    open.invalidate(path);
  }

  /** Closes the files that nobody has read for a while. */
  void tidy() {
    open.cleanUp();
  }

  @Override
  public void close() {
    closed = true;
    open.invalidateAll();
  }
}
