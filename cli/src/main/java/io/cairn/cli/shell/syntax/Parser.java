package io.cairn.cli.shell.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cli.shell.syntax.Value.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads statements, one at a time.
 *
 * <pre>
 * statement = [WORD "="] [WORD "."] WORD (items | "(" items ")")   up to a line's end or ";"
 * items     = (sum | pair), ...               pairs that follow one another are a hash
 * pair      = sum "=&gt;" sum | WORD ":" sum
 * sum       = term, with "*" and "+" between terms
 * term      = STRING... | NUMBER | WORD | ":" WORD | "[" items "]" | "{" pair, ... "}"
 *           | "%w[" words "]" | "Bytes.toBytes(" sum ")"
 * </pre>
 */
public final class Parser {
  private static final String BYTE_ORDER_MARK = "\357\273\277";
  private static final int DEEPEST = 32;
  private static final Set<String> RUBY =
      Set.of("for", "while", "if", "def", "puts", "require", "import", "include", "java_import");

  private final Script script;
  private final Lexer lexer;
  private int depth;

  public Parser(Script script) {
    this.script = script;
    this.lexer = new Lexer(script);
  }

  /** The next statement, or null at the end. */
  public @Nullable Statement next() throws IOException {
    do {
      script.forgetTakenLines();
      lexer.skipSpace();
    } while (script.take("\n") || script.take(";") || script.take(BYTE_ORDER_MARK));
    return script.peek() == Script.END ? null : statement();
  }

  private Statement statement() throws IOException {
    Value variable = null;
    Value verb = lexer.word("a statement");
    if (RUBY.contains(verb.word())) {
      throw verb.mistake("the shell runs statements, but no Ruby code: see help");
    }
    lexer.skipSpace();
    if (script.take("=")) {
      lexer.skipLines();
      variable = verb;
      verb = lexer.word("create or get_table");
    }
    List<Value> arguments = new ArrayList<>();
    if (script.take(".")) {
      arguments.add(verb);
      verb = lexer.word("a statement");
    }
    lexer.skipSpace();
    if (script.take("(")) {
      arguments.addAll(items(")"));
    } else if (!isAtEnd()) {
      arguments.addAll(items(""));
    }
    int end = script.position();
    lexer.skipSpace();
    if (!isAtEnd()) {
      throw lexer.unexpected("',' or the end of the statement");
    }
    return new Statement(variable, verb, arguments, end);
  }

  private boolean isAtEnd() throws IOException {
    return script.peek() == '\n' || script.peek() == ';';
  }

  /** Reads up to a closing bracket, or if none is given, for as long as commas follow. */
  private List<Value> items(String close) throws IOException {
    int open = script.position() - 1;
    if (++depth > DEEPEST) {
      throw new Mistake(open, "brackets are nested too deeply");
    }
    boolean bracketed = !close.isEmpty();
    List<Value> items = new ArrayList<>();
    List<Value> pairs = new ArrayList<>();
    do {
      lexer.skipLines();
      if (bracketed && (script.peek() == close.charAt(0) || script.peek() == Script.END)) {
        break;
      }
      Value item = sum();
      if (script.take("=>") || (item.is(Kind.WORD) && script.take(":"))) {
        lexer.skipLines();
        pairs.addAll(List.of(item, sum()));
      } else if (close.equals("}")) {
        throw lexer.unexpected("'=>'");
      } else {
        endHash(pairs, items);
        items.add(item);
      }
      if (bracketed) {
        lexer.skipLines();
      }
    } while (script.take(","));
    if (bracketed && !script.take(close)) {
      throw script.peek() == Script.END
          ? new Mistake(open, "this bracket is never closed", true)
          : lexer.unexpected("',' or '" + close + "'");
    }
    endHash(pairs, items);
    depth--;
    return items;
  }

  private static void endHash(List<Value> pairs, List<Value> items) {
    if (!pairs.isEmpty()) {
      items.add(Value.of(Kind.HASH, pairs.get(0).at(), List.copyOf(pairs)));
      pairs.clear();
    }
  }

  private Value sum() throws IOException {
    Value sum = product();
    while (script.take("+")) {
      lexer.skipLines();
      Value added = product();
      sum = sum.is(Kind.STRING) ? joined(sum, added) : calculated(sum, '+', added);
    }
    return sum;
  }

  private Value product() throws IOException {
    Value product = term();
    lexer.skipSpace();
    while (script.take("*")) {
      lexer.skipLines();
      product = calculated(product, '*', term());
      lexer.skipSpace();
    }
    return product;
  }

  private static Value calculated(Value left, char operator, Value right) {
    for (Value operand : List.of(left, right)) {
      if (!operand.is(Kind.NUMBER)) {
        throw operand.expected("a number");
      }
    }
    try {
      long result =
          operator == '+'
              ? Math.addExact(left.number(), right.number())
              : Math.multiplyExact(left.number(), right.number());
      return Value.of(Kind.NUMBER, left.at(), Long.toString(result));
    } catch (ArithmeticException e) {
      throw left.mistake("the result has more than 64 bits");
    }
  }

  private static Value joined(Value left, Value right) {
    if (!right.is(Kind.STRING)) {
      throw right.expected("a string");
    }
    int cut = left.content().length();
    Value.Places before = left.places();
    return new Value(
        Kind.STRING,
        left.at(),
        left.content().concat(right.content()),
        index -> index < cut ? before.of(index) : right.places().of(index - cut),
        List.of());
  }

  private Value term() throws IOException {
    int at = script.position();
    int next = script.peek();
    if (next == '\'' || next == '"') {
      return strings();
    } else if (Lexer.isDigit(next) || (next == '-' && Lexer.isDigit(script.peek(1)))) {
      return lexer.number();
    } else if (script.take("[")) {
      return Value.of(Kind.ARRAY, at, items("]"));
    } else if (script.take("{")) {
      List<Value> hash = items("}");
      return Value.of(Kind.HASH, at, hash.isEmpty() ? hash : hash.get(0).items());
    } else if (script.take("%w[") || script.take("%w(")) {
      return words(at, script.peek(-1) == '[' ? ']' : ')');
    } else if (script.take(":")) {
      return Value.string(at, lexer.word("a name").word());
    }
    Value word = lexer.word("a value");
    if (script.peek() == '.' || script.peek() == '(') {
      return call(word);
    }
    return word.word().equals("nil") ? Value.of(Kind.NIL, at, "") : word;
  }

  /** Strings that stand side by side are one. */
  private Value strings() throws IOException {
    Value string = Strings.read(script);
    lexer.skipSpace();
    while (script.peek() == '\'' || script.peek() == '"') {
      string = joined(string, Strings.read(script));
      lexer.skipSpace();
    }
    script.take(".to_java_bytes");
    return string;
  }

  private Value words(int at, char close) throws IOException {
    List<Value> words = new ArrayList<>();
    while (true) {
      lexer.takeWhile(c -> c <= ' ');
      if (script.take(String.valueOf(close))) {
        return Value.of(Kind.ARRAY, at, words);
      } else if (script.peek() == Script.END) {
        throw new Mistake(at, "this bracket is never closed", true);
      }
      int start = script.position();
      byte[] word = lexer.takeWhile(c -> c > ' ' && c != close).getBytes(ISO_8859_1);
      words.add(Value.of(Kind.STRING, start, ByteString.wrap(word)));
    }
  }

  private Value call(Value first) throws IOException {
    String name =
        (first.word() + lexer.takeWhile(c -> Lexer.isLetter(c) || c == '.'))
            .replace("org.apache.hadoop.hbase.util.", "");
    if (!name.matches("Bytes\\.toBytes(Binary)?") || !script.take("(")) {
      throw first.mistake(
          name.contains("Filter")
              ? "write a filter as a string, such as \"PrefixFilter('a')\""
              : "the shell calls no Ruby or Java, except Bytes.toBytes and Bytes.toBytesBinary");
    }
    List<Value> arguments = items(")");
    if (arguments.size() != 1) {
      throw first.mistake(name + " takes one argument");
    }
    Value given = arguments.get(0);
    ByteString bytes =
        name.endsWith("Binary") ? given.blame(() -> BinaryText.parse(given.text())) : bytes(given);
    return Value.of(Kind.BYTES, first.at(), bytes);
  }

  /** Ruby's numbers reach Java as longs and doubles. */
  private static ByteString bytes(Value value) {
    ByteBuilder bytes = new ByteBuilder();
    if (value.is(Kind.WORD)) {
      bytes.putByte(value.flag() ? -1 : 0);
    } else if (!value.is(Kind.NUMBER)) {
      bytes.put(value.bytes());
    } else if (value.word().contains(".")) {
      bytes.putLong(Double.doubleToLongBits(Double.parseDouble(value.word())));
    } else {
      bytes.putLong(value.number());
    }
    return bytes.copy();
  }
}
