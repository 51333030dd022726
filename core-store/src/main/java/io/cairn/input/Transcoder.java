package io.cairn.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;

/** Text as UTF-8 bytes. What could not be decoded becomes a byte that is not UTF-8 either. */
final class Transcoder extends InputStream {
  private static final int CHARS = 8192;

  private final Reader reader;
  private final CharBuffer chars = CharBuffer.allocate(CHARS).flip();
  private final ByteBuffer bytes = ByteBuffer.allocate(3 * CHARS).flip();
  private final CharsetEncoder encoder = UTF_8.newEncoder();

  Transcoder(Reader reader) {
    this.reader = reader;
  }

  @Override
  public int read() throws IOException {
    return fill() ? bytes.get() & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int count) throws IOException {
    if (!fill()) {
      return -1;
    }
    int length = Math.min(count, bytes.remaining());
    bytes.get(into, offset, length);
    return length;
  }

  private boolean fill() throws IOException {
    while (!bytes.hasRemaining()) {
      if (reader.read(chars.compact()) < 0) {
        chars.flip();
        return false;
      }
      chars.flip();
      bytes.clear();
      while (encoder.encode(chars, bytes, false).isError()) {
        chars.get();
        bytes.put((byte) 0xFF);
      }
      bytes.flip();
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
