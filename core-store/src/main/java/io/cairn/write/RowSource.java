package io.cairn.write;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Hands over packed rows, one at a time. */
public interface RowSource {
  /** The next row, which holds until the next call, or null after the last. */
  @Nullable PackedRow next() throws IOException;

  default void sendTo(RowSink sink) throws IOException {
    for (PackedRow row = next(); row != null; row = next()) {
      sink.accept(row);
    }
  }
}
