package io.cairn.cli.sql;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.UpperCaseCharStream;

/** Cuts a script at its semicolons. Spark's own lexer tells which are in quotes or comments. */
final class Statements {
  private Statements() {}

  static List<String> split(String script) {
    CharStream text = new UpperCaseCharStream(CharStreams.fromString(script));
    SqlBaseLexer lexer = new SqlBaseLexer(text);
    lexer.removeErrorListeners();
    List<String> statements = new ArrayList<>();
    int start = -1;
    Token token;
    do {
      token = lexer.nextToken();
      boolean ends = token.getType() == SqlBaseLexer.SEMICOLON || token.getType() == Token.EOF;
      if (ends && start >= 0) {
        statements.add(text.getText(Interval.of(start, token.getStartIndex() - 1)));
        start = -1;
      } else if (!ends && start < 0 && token.getChannel() == Token.DEFAULT_CHANNEL) {
        start = token.getStartIndex();
      }
    } while (token.getType() != Token.EOF);
    return statements;
  }
}
