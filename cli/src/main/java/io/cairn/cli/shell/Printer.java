package io.cairn.cli.shell;

import io.cairn.cli.print.Report;
import io.cairn.error.Names;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Results in the shape that HBase's shell gives them. No control character gets through. */
record Printer(Writer out, PrintWriter err) {
  private static final int FIRST_COLUMN = 22;

  /** Text without control characters. */
  record Printable(String text) {}

  void line(String text) throws IOException {
    new Report(out).line(text);
  }

  void columns(CharSequence left, CharSequence right) throws IOException {
    line(padded(left) + right);
  }

  void cell(String left, String label, long timestamp, Printable value) throws IOException {
    out.write(Names.printable(padded(left) + label + "timestamp=" + timestamp + ", value="));
    out.append(value.text()).append('\n');
  }

  private static String padded(CharSequence left) {
    return left + " ".repeat(Math.max(1, FIRST_COLUMN - left.length()));
  }

  void list(String heading, List<String> lines) throws IOException {
    line(heading);
    for (String line : lines) {
      line(line);
    }
    count(lines.size());
  }

  void count(long rows) throws IOException {
    line(rows + " row(s)");
  }

  /** What is no result goes to standard error. */
  void note(String text) {
    err.println("NOTE: " + Names.printable(text));
  }

  static String hash(Map<String, ?> entries) {
    return entries.entrySet().stream()
        .map(entry -> quoted(entry.getKey()) + " => " + quoted(entry.getValue()))
        .collect(Collectors.joining(", ", "{", "}"));
  }

  /** Text as a Ruby string that reads back as the same. */
  static String quoted(Object text) {
    return "'" + text.toString().replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
