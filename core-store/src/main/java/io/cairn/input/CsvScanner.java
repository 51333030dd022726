package io.cairn.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.error.CairnException;
import io.cairn.schema.ValueParser;
import io.cairn.write.RowLayout;
import io.cairn.write.RowPacker;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Splits UTF-8 text into records and fields by RFC 4180, with no object for either. */
final class CsvScanner extends CsvCallbackHandler<Utf8Fields> implements Closeable {
  /** FastCSV needs room for a field and one more read. */
  private static final int MOST_BUFFER = RowPacker.MAX_VALUE_BYTES + (64 << 10);

  private final Utf8Fields fields = new Utf8Fields();
  private final CsvReader<Utf8Fields> reader;
  private final Iterator<Utf8Fields> records;
  private final Separator separator;
  private boolean[] quoted = new boolean[16];
  private long line;

  CsvScanner(InputStream in, Separator separator) {
    this.separator = separator;
    this.reader =
        CsvReader.builder()
            .fieldSeparator(separator.character())
            .trimWhitespacesAroundQuotes(separator.padded())
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .maxBufferSize(MOST_BUFFER)
            .build(this, Utf8Fields.decode(in, UTF_8));
    this.records = reader.iterator();
  }

  /** Moves to the next record that is not blank. */
  boolean next() throws IOException {
    try {
      while (records.hasNext()) {
        records.next();
        if (!isBlank()) {
          return true;
        }
      }
      return false;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (CsvParseException e) {
      throw translate(e);
    }
  }

  /** Spreadsheets save an empty row as nothing but separators. */
  private boolean isBlank() {
    if (fields.length() > 0 && fields.count() > 1) {
      return false;
    }
    for (int i = 0; i < fields.count(); i++) {
      if (quoted[i]) {
        return false;
      }
    }
    return fields.length() == 0
        || (fields.get(0).byteAt(0) <= ' ' && ValueParser.strip(fields.get(0)).isEmpty());
  }

  private RuntimeException translate(CsvParseException failure) {
    Throwable cause = failure.getCause() == null ? failure : failure.getCause();
    if (cause instanceof CairnException known) {
      return known;
    }
    String message = String.valueOf(cause.getMessage());
    String field = "field " + (fields.count() + 1);
    if (message.startsWith("Unclosed")) {
      return new BrokenInputException("the quote that opens " + field + " is never closed", true);
    }
    if (message.startsWith("Unexpected character")) {
      return new BrokenInputException(
          field
              + " has text after its closing quote, or its quote is never closed;"
              + " a quote within quotes is written twice",
          false);
    }
    if (message.contains("buffer size")) {
      return new BrokenInputException(
          field + " is longer than the limit of 16 MiB, or its quote is never closed", false);
    }
    return failure;
  }

  Utf8Fields fields() {
    return fields;
  }

  boolean isQuoted(int field) {
    return quoted[field];
  }

  /** Whether a field that is not quoted ends with a quote. */
  boolean hasFieldEndingInQuote() {
    for (int i = 0; i < fields.count(); i++) {
      ByteView field = fields.get(i);
      if (!quoted[i] && !field.isEmpty() && field.byteAt(field.length() - 1) == '"') {
        return true;
      }
    }
    return false;
  }

  /** The line on which the record starts; after the last record, one past the last line end. */
  long line() {
    return line;
  }

  /** Writes the record as CSV again. */
  ByteBuilder render(ByteBuilder out) {
    for (int i = 0; i < fields.count(); i++) {
      if (i > 0) {
        out.put(String.valueOf(separator.character()).getBytes(UTF_8));
      }
      ByteView field = fields.get(i);
      if (!quoted[i]) {
        out.put(field);
        continue;
      }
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
  protected void beginRecord(long startingLine) {
    line = startingLine;
    fields.clear();
  }

  @Override
  protected void addField(char[] chars, int offset, int length, boolean isQuoted) {
    int index = fields.count();
    if (index == quoted.length) {
      if (index > RowLayout.MAX_COLUMNS) {
        throw new BrokenInputException("the record has more than 65,536 fields", false);
      }
      quoted = Arrays.copyOf(quoted, 2 * index);
    }
    if (fields.length() + length > RowPacker.MAX_ROW_BYTES) {
      throw new BrokenInputException("the record is longer than the limit of 64 MiB", false);
    }
    quoted[index] = isQuoted;
    int padding =
        separator.padded() && !isQuoted && index > 0 && length > 0 && chars[offset] == ' ' ? 1 : 0;
    fields.add(chars, offset + padding, length - padding);
  }

  @Override
  protected void setComment(char[] chars, int offset, int length) {
    throw new IllegalStateException("comments are not enabled");
  }

  @Override
  protected void setEmpty() {
    fields.clear();
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return fields.count();
  }

  @Override
  protected @Nullable Utf8Fields buildRecord() {
    return fields;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
