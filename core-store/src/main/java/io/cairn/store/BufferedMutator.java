package io.cairn.store;

import io.cairn.api.Delete;
import io.cairn.api.Mutation;
import io.cairn.api.Put;
import io.cairn.error.CairnException;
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

  BufferedMutator(Writer writer) {
    this.writer = writer;
  }

  public void put(Put put) throws IOException {
    add(put);
  }

  public void delete(Delete delete) throws IOException {
    add(delete);
  }

  private synchronized void add(Mutation mutation) throws IOException {
    if (closed) {
      throw new CairnException("this buffered mutator is closed");
    }
    writer.checkWritable();
    waiting = waiting == null ? writer.newChange() : waiting;
    waiting.add(mutation, row -> {});
    if (waiting.bytes() >= FULL_BYTES) {
      flush();
    }
  }

  /** Writes all that waits, or none of it. After a failure the buffer is empty too. */
  @Override
  public synchronized void flush() throws IOException {
    Change change = waiting;
    waiting = null;
    if (change != null) {
      writer.write(change);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    flush();
  }
}
