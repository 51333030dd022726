package io.cairn.cli;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output. It knows when its reader has left, as {@code head} does, which is no error. */
final class ResultStream extends FilterOutputStream {
  private boolean readerLeft;

  ResultStream(OutputStream out) {
    super(out);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      out.write(bytes, offset, length);
    } catch (IOException e) {
      // Java gives no error number, and a full disk must not pass for success.
      readerLeft = "Broken pipe".equals(e.getMessage());
      throw new IOException("cannot write the output: " + e.getMessage(), e);
    }
  }

  boolean hasReaderLeft() {
    return readerLeft;
  }
}
