package io.cairn.cli.shell.syntax;

import io.cairn.cli.shell.syntax.Value.Kind;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the words, numbers and spaces of a script. It never looks past the end of a line. */
final class Lexer {
  private static final Pattern INTEGER =
      Pattern.compile("(?i)0x([0-9a-f]+)|0b([01]+)|0o?([0-7]+)|(0|[1-9][0-9]*)");
  private static final int[] RADIXES = {16, 2, 8, 10};
  private static final Pattern FLOAT = Pattern.compile("[0-9]+(\\.[0-9]+)?([eE][0-9]{1,3})?");

  private final Script script;

  Lexer(Script script) {
    this.script = script;
  }

  static boolean isLetter(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  /** Passes over spaces, a comment, and the end of a line that a backslash continues. */
  void skipSpace() throws IOException {
    while (true) {
      int at = script.position();
      if (script.peek() == '#') {
        takeWhile(c -> c != '\n');
      } else if (script.take("\\\n")) {
        if (script.peek() == Script.END) {
          throw new Mistake(at, "no line follows this backslash", true);
        }
      } else if (!script.take(" ") && !script.take("\t")) {
        return;
      }
    }
  }

  /** The same where the statement cannot end. */
  void skipLines() throws IOException {
    do {
      skipSpace();
    } while (script.take("\n"));
  }

  String takeWhile(IntPredicate test) throws IOException {
    StringBuilder taken = new StringBuilder();
    while (script.peek() != Script.END && test.test(script.peek())) {
      taken.append((char) script.take());
    }
    return taken.toString();
  }

  Value word(String expected) throws IOException {
    if (!isLetter(script.peek())) {
      throw unexpected(expected);
    }
    return Value.of(Kind.WORD, script.position(), takeWhile(c -> isLetter(c) || isDigit(c)));
  }

  /** A number with the digits that Ruby would print for it. */
  Value number() throws IOException {
    int at = script.position();
    boolean negative = script.take("-");
    String text = takeWhile(c -> isLetter(c) || isDigit(c));
    if (script.peek() == '.' && isDigit(script.peek(1))) {
      text += takeWhile(c -> isLetter(c) || isDigit(c) || c == '.');
    }
    text = text.replace("_", "");
    Matcher integer = INTEGER.matcher(text);
    for (int group = 1; group <= RADIXES.length && integer.matches(); group++) {
      if (integer.group(group) != null) {
        BigInteger number = new BigInteger(integer.group(group), RADIXES[group - 1]);
        return Value.of(Kind.NUMBER, at, (negative ? number.negate() : number).toString());
      }
    }
    if (!FLOAT.matcher(text).matches() || text.chars().allMatch(Lexer::isDigit)) {
      throw new Mistake(at, "this is no number, and text needs quotes");
    }
    BigDecimal number = new BigDecimal(text).stripTrailingZeros();
    String digits = number.setScale(Math.max(1, number.scale())).toPlainString();
    return Value.of(Kind.NUMBER, at, negative ? "-" + digits : digits);
  }

  Mistake unexpected(String expected) throws IOException {
    int next = script.peek();
    String found;
    if (next == Script.END || next == '\n') {
      found = "the end of the " + (next == '\n' ? "line" : "input");
    } else if (next == '\'' || next == '"') {
      found = "a string";
    } else {
      // Text that is pasted from a page often has curly quotes or wide commas.
      found =
          next < ' ' || next > '~' ? "a character that is not plain ASCII" : "'%c'".formatted(next);
    }
    return new Mistake(
        script.position(), "expected " + expected + ", not " + found, next == Script.END);
  }
}
