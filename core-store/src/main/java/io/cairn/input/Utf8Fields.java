package io.cairn.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;

/** The fields of one record, turned from a parser's characters into UTF-8. */
final class Utf8Fields {
  /** Half a surrogate pair: no decoder yields it, and no encoder takes it. */
  private static final String UNDECODABLE = String.valueOf(Character.MAX_LOW_SURROGATE);

  private final ByteBuilder bytes = new ByteBuilder();
  private final ByteView view = new ByteView();
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private int[] ends = new int[16];
  private int count;
  private int firstUndecodable;

  /**
   * Decodes so that wrong bytes show up in {@link #firstUndecodable}. A decoder that throws would
   * do so a buffer ahead of the parser, when the line is not known yet.
   */
  static Reader decode(InputStream in, Charset charset) {
    return new InputStreamReader(
        in,
        charset
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(UNDECODABLE));
  }

  void clear() {
    bytes.clear();
    count = 0;
    firstUndecodable = -1;
  }

  void add(char[] chars, int offset, int length) {
    byte[] out = bytes.reserve(length);
    int start = bytes.length();
    int bits = 0;
    for (int i = 0; i < length; i++) {
      char c = chars[offset + i];
      bits |= c;
      out[start + i] = (byte) c;
    }
    bytes.setLength(bits < 0x80 ? start + length : encode(CharBuffer.wrap(chars, offset, length)));
    if (count == ends.length) {
      ends = Arrays.copyOf(ends, 2 * count);
    }
    ends[count++] = bytes.length();
  }

  private int encode(CharBuffer chars) {
    int room = 3 * chars.remaining();
    ByteBuffer out = ByteBuffer.wrap(bytes.reserve(room), bytes.length(), room);
    while (encoder.reset().encode(chars, out, true).isError()) {
      firstUndecodable = firstUndecodable < 0 ? count : firstUndecodable;
      chars.get();
      out.put((byte) 0xFF);
    }
    return out.position();
  }

  int count() {
    return count;
  }

  /** The bytes in all fields. */
  int length() {
    return bytes.length();
  }

  /** A field, as one view that every call moves. */
  ByteView get(int index) {
    int start = index == 0 ? 0 : ends[index - 1];
    return view.set(bytes.array(), start, ends[index] - start);
  }

  /** The first field that is not valid text, or -1. */
  int firstUndecodable() {
    return firstUndecodable;
  }
}
