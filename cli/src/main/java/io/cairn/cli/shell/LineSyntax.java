package io.cairn.cli.shell;

import io.cairn.cli.shell.syntax.Mistake;
import io.cairn.cli.shell.syntax.Parser;
import io.cairn.cli.shell.syntax.Script;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;

/** Tells JLine when a statement needs another line, and which word is to be completed. */
final class LineSyntax implements org.jline.reader.Parser {
  /** JLine sees one word, and leaves its quoting to {@link Completion}. */
  record Line(String line, int cursor, Completion completion) implements CompletingParsedLine {
    @Override
    public String word() {
      return completion.word();
    }

    @Override
    public int wordCursor() {
      return word().length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word());
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return wordCursor();
    }

    @Override
    public int rawWordLength() {
      return wordCursor();
    }
  }

  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE && isUnfinished(line)) {
      throw new EOFError(-1, cursor, "the statement goes on");
    }
    return new Line(
        line, cursor, Completion.after(line.substring(0, Math.min(cursor, line.length()))));
  }

  /** Backslashes belong to the statement. */
  @Override
  public boolean isEscapeChar(char c) {
    return false;
  }

  private static boolean isUnfinished(String text) {
    try {
      Parser parser = new Parser(new Script(text));
      while (parser.next() != null) {
        // Only the end matters.
      }
      return false;
    } catch (Mistake e) {
      return e.isUnfinished();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
