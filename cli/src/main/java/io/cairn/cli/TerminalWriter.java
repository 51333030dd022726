package io.cairn.cli;

import io.cairn.error.Names;
import java.io.IOException;
import java.io.Writer;

/** Writes control characters as {@code \xNN}, but for line breaks and tabs. */
final class TerminalWriter extends Writer {
  private final Writer out;

  TerminalWriter(Writer out) {
    this.out = out;
  }

  @Override
  public void write(char[] text, int offset, int length) throws IOException {
    out.write(Names.printableLines(new String(text, offset, length)));
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
