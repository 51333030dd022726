package io.cairn.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import io.cairn.cell.ByteView;
import io.cairn.error.CairnException;
import io.cairn.write.RowLayout;
import io.cairn.write.RowPacker;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Has FastCSV read one record after another. It is fed a line at a time, so unless the separator is
 * padded, it takes none beyond the end of its record.
 */
final class CsvParser extends CsvCallbackHandler<Utf8Fields> {
  /** FastCSV needs room for a field and one more read. */
  private static final int MOST_BUFFER = RowPacker.MAX_VALUE_BYTES + (64 << 10);

  private final Utf8Fields fields = new Utf8Fields();
  private final Feed feed;
  private final Iterator<Utf8Fields> records;
  private final Separator separator;
  private boolean[] quoted = new boolean[16];
  private long line;

  CsvParser(LineScanner lines, Separator separator) {
    this.feed = new Feed(lines);
    this.separator = separator;
    this.records =
        CsvReader.builder()
            .fieldSeparator(separator.character())
            .trimWhitespacesAroundQuotes(separator.padded())
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .maxBufferSize(MOST_BUFFER)
            .build(this, Utf8Fields.decode(feed, UTF_8))
            .iterator();
  }

  /** Reads the record that begins with the scanner's current line. */
  boolean parseFromLine() throws IOException {
    feed.takeLine();
    return parseNext();
  }

  /** Reads the record that follows its last one. */
  boolean parseNext() throws IOException {
    try {
      return records.hasNext() && records.next() != null;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (CsvParseException e) {
      throw translate(e);
    }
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

  /** The line on which the record starts, among those that it has read. */
  long line() {
    return line;
  }

  long linesRead() {
    return feed.taken;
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

  /** The lines that it is to read. No read goes past the end of one. */
  private static final class Feed extends InputStream {
    private final LineScanner lines;
    private final ByteView rest = new ByteView();
    long taken;

    Feed(LineScanner lines) {
      this.lines = lines;
    }

    void takeLine() {
      lines.lineWithEnd(rest);
      taken++;
    }

    @Override
    public int read(byte[] into, int offset, int count) throws IOException {
      if (rest.isEmpty()) {
        if (!lines.next()) {
          return -1;
        }
        takeLine();
      }
      int length = Math.min(count, rest.length());
      System.arraycopy(rest.array(), rest.offset(), into, offset, length);
      rest.move(rest.offset() + length, rest.length() - length);
      return length;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
  }
}
