package io.cairn.cli.shell.syntax;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cli.shell.syntax.Value.Kind;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads one of Ruby's string literals as bytes. In single quotes only {@code \\} and {@code \'} are
 * escapes; in double quotes all of Ruby's are, but for those of control and meta keys.
 */
final class Strings {
  private static final String LETTERS = "abefnrstv";
  private static final String MEANINGS = "\007\b\033\f\n\r \t\013";

  private final Script script;
  private final ByteBuilder bytes = new ByteBuilder();
  private final IntStream.Builder places = IntStream.builder();

  private Strings(Script script) {
    this.script = script;
  }

  /** The script must be at the opening quote. */
  static Value read(Script script) throws IOException {
    return new Strings(script).literal();
  }

  private Value literal() throws IOException {
    int start = script.position();
    int quote = script.take();
    while (script.peek() != quote) {
      int at = script.position();
      int next = script.take();
      if (next == Script.END) {
        throw new Mistake(start, "this string has no closing quote", true);
      } else if (quote == '\'') {
        boolean escape = next == '\\' && (script.peek() == '\\' || script.peek() == '\'');
        add(escape ? script.take() : next, at);
      } else if (next == '\\') {
        escape(at);
      } else if (next == '#' && script.peek() == '{') {
        throw new Mistake(at, "the shell runs no Ruby code: write \\#{ for these characters");
      } else {
        add(next, at);
      }
    }
    int[] all = places.add(script.position()).build().toArray();
    script.take();
    return new Value(Kind.STRING, start, bytes.copy(), index -> all[index], List.of());
  }

  private void escape(int at) throws IOException {
    if (script.take("x")) {
      add(digits(16, 1, 2, at, "\\x needs one or two hex digits"), at);
    } else if (script.take("u{")) {
      do {
        addCodePoint(digits(16, 1, 6, at, "\\u{ needs hex digits"), at);
      } while (script.take(" "));
      if (!script.take("}")) {
        throw new Mistake(at, "\\u{ needs a closing brace");
      }
    } else if (script.take("u")) {
      addCodePoint(digits(16, 4, 4, at, "\\u needs four hex digits"), at);
    } else if (Character.digit(script.peek(), 8) >= 0) {
      add(digits(8, 1, 3, at, ""), at);
    } else if ("cCM".indexOf(script.peek()) >= 0) {
      throw new Mistake(at, "write a control or meta character as \\xNN");
    } else if (!script.take("\n")) {
      int letter = script.take();
      add(LETTERS.indexOf(letter) < 0 ? letter : MEANINGS.charAt(LETTERS.indexOf(letter)), at);
    }
  }

  private int digits(int radix, int least, int most, int at, String problem) throws IOException {
    int number = 0;
    int count = 0;
    for (; count < most && Character.digit(script.peek(), radix) >= 0; count++) {
      number = number * radix + Character.digit(script.take(), radix);
    }
    if (count < least) {
      throw new Mistake(at, problem);
    }
    return number;
  }

  private void addCodePoint(int codePoint, int at) {
    if (!Character.isValidCodePoint(codePoint)
        || Character.getType(codePoint) == Character.SURROGATE) {
      throw new Mistake(at, "Unicode has no such character");
    }
    for (byte b : ByteString.utf8(Character.toString(codePoint)).array()) {
      add(b, at);
    }
  }

  private void add(int value, int at) {
    bytes.putByte(value);
    places.add(at);
  }
}
