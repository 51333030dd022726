package io.cairn.cli.print;

import io.cairn.error.Names;
import io.cairn.mr.Words;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;

/** Lines and small tables for people, with control characters escaped. */
public record Report(Writer out) {
  private static final Pattern SHELL_SAFE = Pattern.compile("[\\w@%+=:,./-]+");

  /** Text that a table aligns to the right, as it does numbers. */
  public record Figure(String text) {
    public static Figure size(long bytes) {
      return new Figure(Words.size(bytes));
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /** Text as one word of a shell command. */
  public static String shellWord(String text) {
    return SHELL_SAFE.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  public void line(String text) throws IOException {
    out.append(Names.printable(text)).append('\n');
  }

  public void gap() throws IOException {
    out.append('\n');
  }

  public void table(List<String> columns, List<? extends List<?>> rows) throws IOException {
    RowPrinter table = RowFormat.TABLE.open(columns, out);
    for (List<?> row : rows) {
      table.print(row);
    }
    table.finish();
  }
}
