package io.cairn.cli.shell.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cell.ByteString;
import io.cairn.cell.Utf8Validator;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * An argument of a statement. Asking it for what it is not is a {@link Mistake} at its place.
 *
 * @param content what Ruby's {@code to_s} gives; empty for an array or a hash
 * @param places of each byte of a string, and of its closing quote
 * @param items an array's elements, or a hash's keys and values in turn
 */
public record Value(Kind kind, int at, ByteString content, Places places, List<Value> items) {
  public enum Kind {
    STRING,
    /** The result of {@code Bytes.toBytes}, which is never read as text. */
    BYTES,
    NUMBER,
    /** A constant, a variable, {@code true} or {@code false}. */
    WORD,
    NIL,
    ARRAY,
    HASH
  }

  /** Where the bytes of a string were written, which escapes shift. */
  interface Places {
    int of(int index);
  }

  static Value of(Kind kind, int at, ByteString content) {
    return new Value(kind, at, content, index -> at, List.of());
  }

  static Value of(Kind kind, int at, String content) {
    return of(kind, at, ByteString.utf8(content));
  }

  static Value of(Kind kind, int at, List<Value> items) {
    return new Value(kind, at, ByteString.EMPTY, index -> at, items);
  }

  public static Value string(int at, String content) {
    return of(Kind.STRING, at, content);
  }

  public boolean is(Kind other) {
    return kind == other;
  }

  /** A key, a name or a value. As in HBase's shell, a number stands for its digits. */
  public byte[] bytes() {
    boolean bare = is(Kind.WORD) && !content.toUtf8().matches("true|false");
    if (bare) {
      throw mistake("text needs quotes: " + Names.quote(content.toUtf8()));
    }
    return scalar().array();
  }

  public String text() {
    String text = new String(bytes(), UTF_8);
    if (!new Utf8Validator().isValid(content.view())) {
      throw mistake("this is not UTF-8 text");
    }
    return text;
  }

  /** The name or the value of a setting, which needs no quotes. */
  public String word() {
    return scalar().toUtf8();
  }

  private ByteString scalar() {
    if (is(Kind.ARRAY) || is(Kind.HASH) || is(Kind.NIL)) {
      throw expected("a string");
    }
    return content;
  }

  public long number() {
    try {
      return Long.parseLong(content.toUtf8().strip());
    } catch (NumberFormatException e) {
      throw expected("a whole number of at most 64 bits");
    }
  }

  public long number(long least, long most) {
    long number = number();
    if (number < least || number > most) {
      throw expected(
          most == Long.MAX_VALUE
              ? "a number of at least " + least
              : "a number from " + least + " to " + most);
    }
    return number;
  }

  public int integer(int least) {
    return (int) number(least, Integer.MAX_VALUE);
  }

  public long timestamp() {
    return number(0, Long.MAX_VALUE);
  }

  public boolean flag() {
    if (!content.toUtf8().matches("(?i)true|false")) {
      throw expected("true or false");
    }
    return Boolean.parseBoolean(content.toUtf8());
  }

  /** The elements of an array. Anything else is a list of itself. */
  public List<Value> list() {
    return is(Kind.ARRAY)
        ? items.stream().flatMap(item -> item.list().stream()).toList()
        : List.of(this);
  }

  public Pattern pattern(int flags) {
    try {
      return Pattern.compile(text(), flags);
    } catch (PatternSyntaxException e) {
      throw mistake("bad regular expression: " + Names.printable(e.getDescription()));
    }
  }

  /** Where a character is among the bytes, from an index on; or -1. */
  public int indexOf(char wanted, int from) {
    return new String(bytes(), ISO_8859_1).indexOf(wanted, from);
  }

  /** Some of the bytes, as a string at the same place. */
  public Value part(int from, int to) {
    return of(Kind.STRING, at, ByteString.wrap(Arrays.copyOfRange(bytes(), from, to)));
  }

  /** Works something out from this value, and points at it if it turns out to be wrong. */
  public <T> T blame(Supplier<T> work) {
    try {
      return work.get();
    } catch (UsageException e) {
      throw mistake(String.valueOf(e.getMessage()));
    }
  }

  public Mistake mistake(String message) {
    return new Mistake(at, message);
  }

  /** The mistake of being none of the known names; it offers the nearest. */
  public Mistake unknown(String what, Collection<String> known) {
    return mistake(String.valueOf(Names.unknown(what, word(), known).getMessage()));
  }

  public Mistake expected(String what) {
    String found =
        switch (kind) {
          case ARRAY -> "an array";
          case HASH -> "a hash";
          case NIL -> "nil";
          default -> Names.quote(content.toUtf8());
        };
    return mistake("expected " + what + ", not " + found);
  }
}
