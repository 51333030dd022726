package io.cairn.cli.shell.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cell.ByteBuilder;
import io.cairn.error.Names;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jline.utils.AttributedString;

/**
 * The bytes of statements. A line is read only when it is needed, so a statement runs before the
 * next is written. Places are offsets into the lines of the present statement.
 */
public final class Script {
  static final int END = -1;

  /** How many characters of a long line are shown on each side of a mistake. */
  private static final int SHOWN = 100;

  private final InputStream in;
  private final ByteBuilder text = new ByteBuilder();
  private long firstLine = 1;
  private int position;
  private boolean ended;
  private long lastArrival;
  private Runnable beforeAwaiting = () -> {};

  // The line feeds before one place, so that each statement of a long line counts on from the last.
  private int countedTo;
  private long lineFeeds;

  public Script(InputStream in) {
    this.in =
        new BufferedInputStream(
            new FilterInputStream(in) {
              @Override
              public int read(byte[] bytes, int offset, int length) throws IOException {
                beforeAwaiting.run();
                int count = super.read(bytes, offset, length);
                lastArrival = System.nanoTime();
                return count;
              }
            });
  }

  public Script(String text) {
    this(new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  /** Has something done whenever the text at hand is used up, before more is asked for. */
  public void beforeAwaitingText(Runnable work) {
    beforeAwaiting = work;
  }

  /** The {@link System#nanoTime} by which all the text so far had been received. */
  public long lastArrival() {
    return lastArrival;
  }

  int position() {
    return position;
  }

  int peek() throws IOException {
    return peek(0);
  }

  /** Every line ends in a line feed, the last too. */
  int peek(int ahead) throws IOException {
    while (position + ahead >= text.length() && !ended) {
      readLine();
    }
    return position + ahead < text.length() ? text.array()[position + ahead] & 0xFF : END;
  }

  int take() throws IOException {
    int next = peek();
    position += next == END ? 0 : 1;
    return next;
  }

  /** Passes over some ASCII text if it comes next. */
  boolean take(String expected) throws IOException {
    for (int i = 0; i < expected.length(); i++) {
      if (peek(i) != expected.charAt(i)) {
        return false;
      }
    }
    position += expected.length();
    return true;
  }

  /** Drops the lines so far, if all of them have been taken. */
  void forgetTakenLines() {
    if (position == text.length()) {
      firstLine = lineOf(position);
      text.clear();
      position = 0;
      countedTo = 0;
      lineFeeds = 0;
    }
  }

  private void readLine() throws IOException {
    int start = text.length();
    int next;
    while ((next = in.read()) != END && next != '\n') {
      text.putByte(next);
    }
    ended = next == END;
    boolean empty = text.length() == start;
    if (!empty && text.array()[text.length() - 1] == '\r') {
      text.setLength(text.length() - 1);
    }
    if (!ended || !empty) {
      text.putByte('\n');
    }
  }

  public long lineOf(int at) {
    for (; countedTo < at; countedTo++) {
      lineFeeds += text.array()[countedTo] == '\n' ? 1 : 0;
    }
    while (countedTo > at) {
      lineFeeds -= text.array()[--countedTo] == '\n' ? 1 : 0;
    }
    return firstLine + lineFeeds;
  }

  /** The line and column of a mistake, its message, and the line with a caret under the place. */
  public String pointAt(Mistake mistake) {
    int at = Math.min(mistake.at(), text.length() - 1);
    int start = at;
    while (start > 0 && text.array()[start - 1] != '\n') {
      start--;
    }
    int end = at;
    while (text.array()[end] != '\n') {
      end++;
    }
    String before = new String(text.array(), start, at - start, UTF_8);
    String after = new String(text.array(), at, end - at, UTF_8);
    String left =
        shown(before.length() > SHOWN ? "..." + before.substring(before.length() - SHOWN) : before);
    return "line %s, column %s: %s\n  %s%s\n  %s^"
        .formatted(
            lineOf(at),
            before.codePointCount(0, before.length()) + 1,
            mistake.getMessage(),
            left,
            shown(after.length() > SHOWN ? after.substring(0, SHOWN) + "..." : after),
            " ".repeat(new AttributedString(left).columnLength()));
  }

  private static String shown(String text) {
    return Names.printable(text.replace('\t', ' '));
  }
}
