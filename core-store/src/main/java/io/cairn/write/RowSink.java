package io.cairn.write;

import java.io.IOException;

/** Takes packed rows, each of which holds only during the call. */
public interface RowSink {
  void accept(PackedRow row) throws IOException;
}
