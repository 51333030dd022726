package io.cairn.cli.shell.syntax;

import io.cairn.api.Filter;
import io.cairn.cell.ByteBuilder;
import io.cairn.cli.shell.syntax.Value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Reads HBase's filter language, in either letter case.
 *
 * <pre>
 * any      = all "OR" all ...
 * all      = unary "AND" unary ...
 * unary    = "SKIP" unary | "WHILE" unary | "(" any ")" | NAME "(" argument, ... ")"
 * argument = a string in single quotes, with '' for a quote | an operator, a number or a flag
 * </pre>
 */
public final class FilterParser {
  private static final int DEEPEST = 100;

  private final Value source;
  private final byte[] text;
  private final boolean reversed;
  private int position;

  private FilterParser(Value source, boolean reversed) {
    this.source = source;
    this.text = source.bytes();
    this.reversed = reversed;
  }

  /** The filter that a string describes, for a scan in one direction or the other. */
  public static Filter parse(Value source, boolean reversed) {
    FilterParser parser = new FilterParser(source, reversed);
    Filter filter = parser.any(0);
    if (parser.peek() != Script.END) {
      throw parser.expected("AND, OR or the end of the filter");
    }
    return filter;
  }

  private Filter any(int depth) {
    List<Filter> terms = new ArrayList<>();
    do {
      terms.add(all(depth));
    } while (takeWord("OR"));
    return terms.size() == 1 ? terms.get(0) : Filter.any(terms);
  }

  private Filter all(int depth) {
    List<Filter> terms = new ArrayList<>();
    do {
      terms.add(unary(depth + 1));
    } while (takeWord("AND"));
    return terms.size() == 1 ? terms.get(0) : Filter.all(terms);
  }

  private Filter unary(int depth) {
    if (depth > DEEPEST) {
      throw new Mistake(place(), "the filter is nested too deeply");
    } else if (takeWord("SKIP")) {
      return Filter.everyCell(unary(depth + 1));
    } else if (takeWord("WHILE")) {
      return Filter.whilePassing(unary(depth + 1));
    } else if (take('(')) {
      Filter inner = any(depth);
      expect(')', "AND, OR or ')'");
      return inner;
    }
    Value name = token(Lexer::isLetter, "a filter, such as PrefixFilter('a')");
    expect('(', "'('");
    List<Value> arguments = new ArrayList<>();
    if (!take(')')) {
      do {
        arguments.add(
            peek() == '\''
                ? string()
                : token(c -> c > ' ' && ",()'".indexOf(c) < 0, "an argument"));
      } while (take(','));
      expect(')', "',' or ')'");
    }
    return NamedFilters.make(name, arguments, reversed);
  }

  private Value string() {
    int at = place();
    ByteBuilder bytes = new ByteBuilder();
    for (position++; position < text.length; position++) {
      if (text[position] == '\'' && (++position == text.length || text[position] != '\'')) {
        return Value.of(Kind.STRING, at, bytes.copy());
      }
      bytes.putByte(text[position]);
    }
    throw new Mistake(at, "this string has no closing quote");
  }

  private Value token(IntPredicate part, String expected) {
    int at = place();
    StringBuilder token = new StringBuilder();
    while (position < text.length && part.test(text[position])) {
      token.append((char) text[position++]);
    }
    if (token.isEmpty()) {
      throw expected(expected);
    }
    return Value.of(Kind.WORD, at, token.toString());
  }

  private boolean takeWord(String word) {
    int start = position;
    boolean found =
        Lexer.isLetter(peek()) && token(Lexer::isLetter, word).word().equalsIgnoreCase(word);
    position = found ? position : start;
    return found;
  }

  private boolean take(char c) {
    boolean found = peek() == c;
    position += found ? 1 : 0;
    return found;
  }

  private void expect(char c, String expected) {
    if (!take(c)) {
      throw expected(expected);
    }
  }

  /** The next byte that is not a space. */
  private int peek() {
    while (position < text.length && Character.isWhitespace(text[position])) {
      position++;
    }
    return position < text.length ? text[position] & 0xFF : Script.END;
  }

  private int place() {
    peek();
    return source.places().of(position);
  }

  private Mistake expected(String what) {
    return new Mistake(place(), "the filter needs " + what + " here");
  }
}
