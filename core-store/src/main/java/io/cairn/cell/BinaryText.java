package io.cairn.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.util.HexFormat;

/** Bytes as text, the way HBase prints them: printable ASCII as it is, the rest as {@code \xNN}. */
public final class BinaryText {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private BinaryText() {}

  /** Appends the text of some bytes. */
  public static StringBuilder append(StringBuilder out, ByteView bytes) {
    for (int i = 0; i < bytes.length(); i++) {
      byte b = bytes.byteAt(i);
      if (b >= ' ' && b <= '~' && b != '\\') {
        out.append((char) b);
      } else {
        HEX.toHexDigits(out.append("\\x"), b);
      }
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
