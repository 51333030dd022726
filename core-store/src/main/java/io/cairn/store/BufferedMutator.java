package io.cairn.store;

import io.cairn.api.Delete;
import io.cairn.api.Mutation;
import io.cairn.api.Put;
import io.cairn.error.CairnException;
import io.cairn.error.Failures;
import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Gathers puts and deletes, and writes them a few megabytes at a time. A bad one is refused as it
 * is added, and harms no other. None is safe before {@link #flush} or {@link #close} has returned.
 * Threads may share one.
 */
public final class BufferedMutator implements Closeable, Flushable {
  private static final long FULL_BYTES = 2 << 20;

  private final Writer writer;
  private @Nullable Change waiting;
  private boolean closed;
  private @Nullable Throwable failure;

  BufferedMutator(Writer writer) {
    this.writer = writer;
  }

  /** Adds a put, and writes the batch if that fills it. */
  public void put(Put put) throws IOException {
    add(put);
  }

  /** The same for a delete. */
  public void delete(Delete delete) throws IOException {
    add(delete);
  }

  private synchronized void add(Mutation mutation) throws IOException {
    if (closed) {
      throw new CairnException("this buffered mutator is closed");
    }
    checkIntact();
    writer.checkWritable();
    if (waiting != null && !waiting.isFor(writer.view())) {
      flush();
    }
    waiting = waiting == null ? writer.newChange() : waiting;
    waiting.add(mutation, row -> {});
    if (waiting.bytes() >= FULL_BYTES) {
      flush();
    }
  }

  /** A later flush must not seem to vouch for what was in a batch that failed. */
  private void checkIntact() throws IOException {
    if (failure != null) {
      throw new IOException(
          "a batch of this buffered mutator has failed, so write again all since its last flush: "
              + Failures.describe(failure),
          failure);
    }
  }

  /** Writes all that waits, or none of it. If that fails, so does every later call. */
  @Override
  public synchronized void flush() throws IOException {
    checkIntact();
    Change change = waiting;
    if (change != null) {
      writer.checkWritable();
      waiting = null;
      try {
        writer.submit(change);
      } catch (Throwable e) {
        failure = e;
        throw e;
      }
      change.finish();
    }
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    flush();
  }
}
