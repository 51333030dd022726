package io.cairn.cli.print;

import io.cairn.error.Names;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/**
 * Aligned columns for people, with control characters escaped. The first rows are held back to set
 * the widths; a longer value after them, or a very long one, pushes its line out and is never cut.
 */
final class TablePrinter implements RowPrinter {
  private static final int MOST_ROWS_HELD = 1000;
  private static final int MOST_CHARACTERS_HELD = 1 << 20;
  private static final int WIDEST_COLUMN = 60;
  private static final String GAP = "  ";

  private final Writer out;
  private final int[] widths;
  private final boolean[] numeric;
  private final List<String> header;
  private final List<List<String>> held = new ArrayList<>();
  private long charactersHeld;
  private boolean started;

  TablePrinter(List<String> columns, Writer out) {
    this.out = out;
    this.header = columns.stream().map(Names::printable).toList();
    this.widths = header.stream().mapToInt(TablePrinter::width).toArray();
    this.numeric = new boolean[widths.length];
  }

  @Override
  public void print(List<? extends @Nullable Object> row) throws IOException {
    List<String> fields = new ArrayList<>(row.size());
    for (Object value : row) {
      fields.add(value == null ? "NULL" : Names.printable(Values.text(value)));
    }
    if (started) {
      writeLine(fields);
      return;
    }
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], Math.min(WIDEST_COLUMN, width(fields.get(i))));
      numeric[i] |= row.get(i) instanceof Number || row.get(i) instanceof Report.Figure;
      charactersHeld += fields.get(i).length();
    }
    held.add(fields);
    if (held.size() == MOST_ROWS_HELD || charactersHeld >= MOST_CHARACTERS_HELD) {
      release();
    }
  }

  @Override
  public void finish() throws IOException {
    if (!started) {
      release();
    }
  }

  private void release() throws IOException {
    started = true;
    writeLine(header);
    writeLine(Arrays.stream(widths).mapToObj("-"::repeat).toList());
    for (List<String> fields : held) {
      writeLine(fields);
    }
    held.clear();
  }

  private void writeLine(List<String> fields) throws IOException {
    // Spaces are written only once text follows them, so that no line ends in padding.
    int spaces = 0;
    for (int i = 0; i < widths.length; i++) {
      String field = fields.get(i);
      int padding = Math.max(0, widths[i] - width(field));
      spaces += numeric[i] ? padding : 0;
      if (!field.isEmpty()) {
        out.append(" ".repeat(spaces)).append(field);
        spaces = 0;
      }
      spaces += (numeric[i] ? 0 : padding) + GAP.length();
    }
    out.append('\n');
  }

  /** The columns that text takes on a terminal. */
  private static int width(String text) {
    return text.codePoints().map(c -> c < 0x80 ? 1 : WCWidth.wcwidth(c)).sum();
  }
}
