package io.cairn.cli.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.cairn.Table;
import io.cairn.api.Rows;
import io.cairn.api.Scan;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cli.shell.syntax.Value;
import io.cairn.cli.shell.syntax.Value.Kind;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Row keys as statements give them, and as a scan finds them. */
final class RowKeys {
  private static final Pattern ESCAPE = Pattern.compile("\\\\x(\\p{XDigit}{2})");

  private RowKeys() {}

  interface Visitor {
    /** The count includes this row. */
    void visit(ByteString key, long count) throws IOException;
  }

  static byte[] of(Value key) {
    byte[] bytes = key.bytes();
    if (bytes.length == 0 || bytes.length > Cell.MAX_ROW_LENGTH) {
      throw key.mistake("a row key has 1 to " + Cell.MAX_ROW_LENGTH + " bytes");
    }
    return bytes;
  }

  /** In a split key, HBase takes {@code \xNN} for a byte even between single quotes. */
  static ByteString ofSplit(Value key) {
    if (key.is(Kind.BYTES)) {
      return ByteString.wrap(of(key));
    }
    String decoded =
        ESCAPE
            .matcher(new String(of(key), ISO_8859_1))
            .replaceAll(
                hex ->
                    Matcher.quoteReplacement(
                        Character.toString(HexFormat.fromHexDigits(hex.group(1)))));
    return ByteString.wrap(decoded.getBytes(ISO_8859_1));
  }

  /** Visits the rows of a scan, and returns their number. */
  static long forEach(Table table, Scan scan, Visitor visitor) throws IOException {
    long count = 0;
    try (Rows<ByteString> keys = table.keys(scan)) {
      for (ByteString key; (key = keys.next()) != null; ) {
        checkNotInterrupted();
        visitor.visit(key, ++count);
      }
    }
    return count;
  }

  static void checkNotInterrupted() throws InterruptedIOException {
    if (Thread.interrupted()) {
      throw new InterruptedIOException("interrupted");
    }
  }
}
