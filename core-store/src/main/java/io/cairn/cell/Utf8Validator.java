package io.cairn.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Tells whether bytes are UTF-8, without making a string of them. Belongs to one thread. */
public final class Utf8Validator {
  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private final CharBuffer decoded = CharBuffer.allocate(1 << 10);
  private ByteBuffer encoded = ByteBuffer.allocate(0);

  @SuppressWarnings("ByteBufferBackingArray") // The buffer always wraps a whole array.
  public boolean isValid(ByteView bytes) {
    if (encoded.array() != bytes.array()) {
      encoded = ByteBuffer.wrap(bytes.array());
    }
    encoded.limit(bytes.end()).position(bytes.offset());
    decoder.reset();
    CoderResult result;
    do {
      result = decoder.decode(encoded, decoded.clear(), true);
    } while (result.isOverflow());
    return !result.isError();
  }
}
