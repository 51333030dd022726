package io.cairn.schema;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Reads the small languages that describe columns and keys. A name is a run of anything but spaces,
 * commas and parentheses, or any text in backticks, with {@code ``} for a backtick.
 */
final class Tokens {
  private static final int DEEPEST_TYPE = 64;
  private static final Map<String, String> TYPE_ALIASES =
      Map.of(
          "bool", "boolean",
          "byte", "tinyint",
          "short", "smallint",
          "integer", "int",
          "long", "bigint",
          "real", "float",
          "numeric", "decimal",
          "char", "string",
          "varchar", "string",
          "text", "string");

  private static final String FIELD_STOPS = ":<>";

  private final String subject;
  private final String text;
  private int position;
  private int depth;

  /** The subject says, in errors, what the text was meant to be. */
  Tokens(String subject, String text) {
    this.subject = subject;
    this.text = text;
  }

  /** A name in the form that {@link #name} reads. */
  static String quote(String name) {
    return !name.isEmpty() && name.chars().allMatch(c -> isNamePart((char) c))
        ? name
        : inBackticks(name);
  }

  /** The same for the name of a struct's field. */
  static String quoteField(String name) {
    return name.chars().anyMatch(c -> FIELD_STOPS.indexOf(c) >= 0)
        ? inBackticks(name)
        : quote(name);
  }

  private static String inBackticks(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  private static boolean isNamePart(char c) {
    return !Character.isWhitespace(c) && ",()`".indexOf(c) < 0;
  }

  boolean atEnd() {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
    return position == text.length();
  }

  void expectEnd() {
    if (!atEnd()) {
      throw expected("a comma or the end");
    }
  }

  boolean accept(char symbol) {
    boolean found = !atEnd() && text.charAt(position) == symbol;
    if (found) {
      position++;
    }
    return found;
  }

  void expect(char symbol) {
    if (!accept(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  /** Consumes the next word if it is this one, in any letter case. */
  boolean accept(String keyword) {
    int start = position;
    if (word().equalsIgnoreCase(keyword)) {
      return true;
    }
    position = start;
    return false;
  }

  /** The next name; {@code what} words the error if there is none. */
  String name(String what) {
    return name(what, "");
  }

  private String name(String what, String otherStops) {
    String name = accept('`') ? quotedName() : word(otherStops);
    if (name.isEmpty()) {
      throw expected(what);
    }
    return name;
  }

  int number() {
    int start = position;
    try {
      return Integer.parseInt(word());
    } catch (NumberFormatException e) {
      position = start;
      throw expected("a number");
    }
  }

  ColumnType type() {
    String name = word("<>").toLowerCase(Locale.ROOT);
    if (name.isEmpty()) {
      throw expected("a type");
    }
    ColumnType.Kind kind =
        Names.parse(ColumnType.Kind.class, "type", TYPE_ALIASES.getOrDefault(name, name));
    return switch (kind) {
      case ARRAY, MAP, STRUCT -> nestedType(kind);
      default -> flatType(kind, name);
    };
  }

  private ColumnType nestedType(ColumnType.Kind kind) {
    expect('<');
    if (++depth > DEEPEST_TYPE) {
      throw expected("a type that is nested at most " + DEEPEST_TYPE + " deep");
    }
    ColumnType type = kind == ColumnType.Kind.STRUCT ? struct() : type();
    if (kind == ColumnType.Kind.MAP) {
      expect(',');
      type = ColumnType.map(type, type());
    }
    expect('>');
    depth--;
    return kind == ColumnType.Kind.ARRAY ? ColumnType.array(type) : type;
  }

  private ColumnType struct() {
    List<String> names = new ArrayList<>();
    List<ColumnType> types = new ArrayList<>();
    do {
      names.add(name("a field name", FIELD_STOPS));
      accept(':');
      types.add(type());
    } while (accept(','));
    return ColumnType.struct(names, types);
  }

  private ColumnType flatType(ColumnType.Kind kind, String name) {
    if (name.endsWith("char") && accept('(')) {
      number();
      expect(')');
    }
    if (kind != ColumnType.Kind.DECIMAL) {
      return ColumnType.of(kind);
    }
    if (!accept('(')) {
      throw expected("a precision and a scale, as in decimal(10,2),");
    }
    int precision = number();
    int scale = accept(',') ? number() : 0;
    expect(')');
    return ColumnType.decimal(precision, scale);
  }

  UsageException expected(String what) {
    String place = atEnd() ? "at its end" : "at " + Names.quote(text.substring(position));
    return new UsageException("cannot read the " + subject + ": expected " + what + " " + place);
  }

  private String word() {
    return word("");
  }

  private String word(String otherStops) {
    int start = atEnd() ? text.length() : position;
    while (position < text.length()
        && isNamePart(text.charAt(position))
        && otherStops.indexOf(text.charAt(position)) < 0) {
      position++;
    }
    return text.substring(start, position);
  }

  private String quotedName() {
    StringBuilder name = new StringBuilder();
    while (position < text.length()) {
      char c = text.charAt(position++);
      if (c == '`') {
        if (!text.startsWith("`", position)) {
          return name.toString();
        }
        position++;
      }
      name.append(c);
    }
    throw expected("a closing backtick");
  }
}
