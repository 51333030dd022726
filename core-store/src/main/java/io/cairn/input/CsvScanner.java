package io.cairn.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Utf8Validator;
import io.cairn.schema.ValueParser;
import io.cairn.write.RowLayout;
import io.cairn.write.RowPacker;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Splits UTF-8 text into records and fields by RFC 4180, with no object for either. Most lines are
 * <i>plain</i>: valid text, with every separator between two fields, and quotes only around whole
 * ones. Those are read where they lie. Any other begins a record for the {@link CsvParser}.
 */
final class CsvScanner implements Closeable {
  private final Separator separator;
  private final LineScanner lines;
  private final ByteView view = new ByteView();
  private final ByteView raw = new ByteView();
  private final Utf8Validator utf8 = new Utf8Validator();

  /** Otherwise the parser reads everything. */
  private final boolean mayBePlain;

  private @Nullable CsvParser parser;

  /** The parser, if it has the current record. */
  private @Nullable CsvParser parsed;

  private long plainLines;

  CsvScanner(InputStream in, Separator separator) {
    this.separator = separator;
    this.lines = new LineScanner(in, (byte) separator.character());
    this.mayBePlain = !separator.padded() && separator.character() < 0x80;
  }

  /** Moves to the next record that is not blank. */
  boolean next() throws IOException {
    while (nextRecord()) {
      if (!isBlank()) {
        return true;
      }
    }
    return false;
  }

  private boolean nextRecord() throws IOException {
    if (mayBePlain) {
      parsed = null;
      plainLines++;
      if (!lines.next()) {
        return false;
      }
      if (isPlain()) {
        return true;
      }
      plainLines--;
    }
    if (parser == null) {
      parser = new CsvParser(lines, separator);
    }
    parsed = parser;
    return mayBePlain ? parser.parseFromLine() : parser.parseNext();
  }

  /** What may be past a limit is left to the parser, which says so. */
  private boolean isPlain() {
    return lines.length() <= RowPacker.MAX_VALUE_BYTES
        && lines.fields() <= RowLayout.MAX_COLUMNS
        && (lines.quotes() == 0 || lines.quotes() == 2 * enclosedFields())
        && (lines.isAscii() || utf8.isValid(lines.line(raw)));
  }

  private int enclosedFields() {
    int count = 0;
    for (int i = 0; i < lines.fields(); i++) {
      count += isEnclosed(lines.field(i, raw)) ? 1 : 0;
    }
    return count;
  }

  private static boolean isEnclosed(ByteView field) {
    return field.length() > 1 && field.byteAt(0) == '"' && field.byteAt(field.length() - 1) == '"';
  }

  /** Spreadsheets save an empty row as nothing but separators. */
  private boolean isBlank() {
    for (int i = 0; i < count(); i++) {
      if (isQuoted(i)) {
        return false;
      }
      ByteView field = field(i);
      if (!field.isEmpty()) {
        return count() == 1 && field.byteAt(0) <= ' ' && ValueParser.strip(field).isEmpty();
      }
    }
    return true;
  }

  /** The number of fields in the record. */
  int count() {
    return parsed == null ? lines.fields() : parsed.fields().count();
  }

  /** A field's text, as one view that every call moves. */
  ByteView field(int index) {
    if (parsed != null) {
      return parsed.fields().get(index);
    }
    lines.field(index, view);
    if (lines.quotes() > 0 && isEnclosed(view)) {
      view.move(view.offset() + 1, view.length() - 2);
    }
    return view;
  }

  boolean isQuoted(int index) {
    return parsed == null
        ? lines.quotes() > 0 && isEnclosed(lines.field(index, raw))
        : parsed.isQuoted(index);
  }

  /** The first field that is not valid text, or -1. */
  int firstUndecodable() {
    return parsed == null ? -1 : parsed.fields().firstUndecodable();
  }

  /** Whether a field that is not quoted ends with a quote. */
  boolean hasFieldEndingInQuote() {
    for (int i = 0; i < count(); i++) {
      ByteView field = field(i);
      if (!isQuoted(i) && !field.isEmpty() && field.byteAt(field.length() - 1) == '"') {
        return true;
      }
    }
    return false;
  }

  /** The line on which the record starts; after the last record, one past the last line. */
  long line() {
    if (parsed != null) {
      return plainLines + parsed.line();
    }
    return plainLines + (parser == null ? 0 : parser.linesRead());
  }

  /** Writes the record as CSV again. */
  ByteBuilder render(ByteBuilder out) {
    for (int i = 0; i < count(); i++) {
      if (i > 0) {
        out.put(String.valueOf(separator.character()).getBytes(UTF_8));
      }
      if (!isQuoted(i)) {
        out.put(field(i));
        continue;
      }
      ByteView field = field(i);
      out.putByte('"');
      for (int j = 0; j < field.length(); j++) {
        if (field.byteAt(j) == '"') {
          out.putByte('"');
        }
        out.putByte(field.byteAt(j));
      }
      out.putByte('"');
    }
    return out;
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
