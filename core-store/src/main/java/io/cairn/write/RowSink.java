package io.cairn.write;

import java.io.IOException;

/** Takes packed rows, each of which holds only during the call. */
public interface RowSink {
  void accept(PackedRow row) throws IOException;

  /** A sink that gives each row to this one and then to another. */
  default RowSink andThen(RowSink next) {
    return row -> {
      accept(row);
      next.accept(row);
    };
  }
}
