package io.cairn.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.util.HexFormat;
import java.util.stream.IntStream;

/** Bytes as text, the way HBase prints them: printable ASCII as it is, the rest as {@code \xNN}. */
public final class BinaryText {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private static final long ONES = 0x0101010101010101L;
  private static final long SPACES = ' ' * ONES;
  private static final long BACKSLASHES = '\\' * ONES;

  /** Bytes are spelled in pieces, so that a long value takes little more room than its text. */
  private static final int PIECE = 4096;

  /** The one or four characters of each byte, from the top, above their number. */
  private static final long[] SPELLINGS =
      IntStream.range(0, 256).mapToLong(BinaryText::spelling).toArray();

  private BinaryText() {}

  private static long spelling(int b) {
    return b >= ' ' && b <= '~' && b != '\\'
        ? (long) b << 56 | 1
        : (long) ('\\' << 24 | 'x' << 16 | HEX.toHighHexDigit(b) << 8 | HEX.toLowHexDigit(b)) << 32
            | 4;
  }

  /** Whether all eight bytes spell themselves: each term marks one kind that does not. */
  private static boolean isPlain(long word) {
    long marks = word | (word + ONES) | (word - SPACES) | ((word ^ BACKSLASHES) - ONES);
    return (marks & (ONES << 7)) == 0;
  }

  /** Where the whole words end that spell themselves, from the first byte on. */
  private static int endOfPlainWords(ByteView bytes) {
    byte[] in = bytes.array();
    int at = bytes.offset();
    for (int last = bytes.end() - Long.BYTES; at <= last && isPlain(Bytes.getLong(in, at)); ) {
      at += Long.BYTES;
    }
    return at;
  }

  static String of(ByteView bytes) {
    for (int at = endOfPlainWords(bytes); at < bytes.end(); at++) {
      if ((int) SPELLINGS[bytes.array()[at] & 0xFF] > 1) {
        return put(new ByteBuilder(bytes.length()), bytes, at).view().toUtf8();
      }
    }
    return bytes.toUtf8();
  }

  /** Appends the text, which is ASCII. */
  static ByteBuilder put(ByteBuilder out, ByteView bytes) {
    return put(out, bytes, endOfPlainWords(bytes));
  }

  /** The bytes before the array's index {@code endOfPlain} spell themselves. */
  private static ByteBuilder put(ByteBuilder out, ByteView bytes, int endOfPlain) {
    byte[] in = bytes.array();
    int at = endOfPlain;
    if (at > bytes.offset()) {
      out.put(in, bytes.offset(), at - bytes.offset());
    }
    while (at < bytes.end()) {
      int end = at + Math.min(PIECE, bytes.end() - at);
      byte[] text = out.reserve(Integer.BYTES * (end - at));
      int length = out.length();
      for (; at < end; at++) {
        long spelling = SPELLINGS[in[at] & 0xFF];
        Bytes.putInt(text, length, (int) (spelling >>> Integer.SIZE));
        length += (int) spelling;
      }
      out.setLength(length);
    }
    return out;
  }

  /** Reads {@code \xNN}, in either letter case, as one byte, and all other text as UTF-8. */
  public static ByteString parse(String text) {
    byte[] in = text.getBytes(UTF_8);
    ByteBuilder out = new ByteBuilder(in.length);
    for (int i = 0; i < in.length; i++) {
      if (in[i] != '\\' || i + 1 == in.length || in[i + 1] != 'x') {
        out.putByte(in[i]);
      } else if (i + 3 < in.length
          && HexFormat.isHexDigit(in[i + 2])
          && HexFormat.isHexDigit(in[i + 3])) {
        out.putByte(HexFormat.fromHexDigit(in[i + 2]) << 4 | HexFormat.fromHexDigit(in[i + 3]));
        i += 3;
      } else {
        throw new UsageException(
            "\\x needs two hex digits in " + Names.quote(text) + "; write \\x5C for a backslash");
      }
    }
    return out.copy();
  }
}
