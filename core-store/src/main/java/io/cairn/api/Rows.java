package io.cairn.api;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a scan, as they were when it began. They are read as they are asked for, once, by one
 * thread.
 *
 * @param <R> raw or typed rows
 */
public interface Rows<R> extends Iterable<R>, Closeable {
  /** The next row, or null at the end. */
  @Nullable R next() throws IOException;

  @Override
  void close();

  /** The remaining rows. Where {@link #next} would fail, it throws an unchecked exception. */
  @Override
  default Iterator<R> iterator() {
    return stream().iterator();
  }

  /** The same as a stream. Closing it closes the scan, as does reading it to its end. */
  default Stream<R> stream() {
    Spliterator<R> rows =
        new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, Spliterator.ORDERED) {
          @Override
          public boolean tryAdvance(Consumer<? super R> action) {
            try {
              R row = next();
              if (row != null) {
                action.accept(row);
              }
              return row != null;
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          }
        };
    return StreamSupport.stream(rows, false).onClose(this::close);
  }
}
