package io.cairn.input;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.error.Names;
import io.cairn.input.TextFormat.Text;
import java.io.IOException;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The records of CSV text. An empty field is NULL, and a quoted one the empty string. */
final class CsvRecords implements Records {
  private final CsvScanner scanner;
  private final CsvHeader header;
  private final ReadOptions options;
  private final List<Field> fields;
  private final @Nullable ByteString nullValue;
  private final DoubleSupplier progress;
  private final int linesAbove;
  private boolean ended;

  CsvRecords(Text text, CsvHeader header, ReadOptions options) throws IOException {
    if (text.startsFile()) {
      text.bytes().readNBytes(header.bytes());
    }
    this.scanner = new CsvScanner(text.bytes(), header.separator());
    this.header = header;
    this.options = options;
    this.fields = header.names().stream().map(name -> new Field(name, null)).toList();
    this.nullValue = options.nullValue() == null ? null : ByteString.utf8(options.nullValue());
    this.progress = text.progress();
    this.linesAbove = text.startsFile() ? header.lines() : 0;
  }

  @Override
  public boolean next() throws IOException {
    ended = !scanner.next();
    if (!ended && isRagged() && spansLines()) {
      throw new BrokenInputException(
          raggedness() + " and runs over several lines; a quote is probably not closed", false);
    }
    // The whole file is in doubt then, and a reject file could not keep the bytes.
    int undecodable = ended ? -1 : scanner.firstUndecodable();
    if (undecodable >= 0) {
      String column =
          undecodable < fields.size()
              ? "column " + Names.quote(fields.get(undecodable).name()) + ": "
              : "";
      throw new BrokenInputException(column + CsvFormat.notText(options), false);
    }
    return !ended;
  }

  /** Empty fields under the header's own unnamed last ones are no fault. */
  private boolean isRagged() {
    if (scanner.count() < fields.size() || scanner.count() > header.width()) {
      return true;
    }
    for (int i = fields.size(); i < scanner.count(); i++) {
      if (!scanner.field(i).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private boolean spansLines() {
    return original().toUtf8().lines().count() > 1;
  }

  private String raggedness() {
    int count = scanner.count();
    return "the record has %d field%s instead of %d"
        .formatted(count, count == 1 ? "" : "s", fields.size());
  }

  @Override
  public void read(FieldSink sink) {
    if (isRagged()) {
      throw new BadRecordException(raggedness());
    }

    for (int i = 0, count = fields.size(); i < count; i++) {
      ByteView text = scanner.field(i);
      boolean isNull = text.isEmpty() || (nullValue != null && text.contentEquals(nullValue));
      if (!isNull || scanner.isQuoted(i)) {
        sink.text(i, text, FieldSink.Syntax.BARE);
      }
    }
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public long position() {
    return linesAbove + scanner.line() - (ended ? 1 : 0);
  }

  @Override
  public ByteString original() {
    return scanner.render(new ByteBuilder()).copy();
  }

  @Override
  public ByteString preamble() {
    String separator = String.valueOf(header.separator().character());
    return ByteString.utf8(
        header.names().stream()
            .map(name -> name.matches("\\w+") ? name : '"' + name.replace("\"", "\"\"") + '"')
            .collect(
                Collectors.joining(
                    separator, "", separator.repeat(header.width() - fields.size()) + "\n")));
  }

  @Override
  public double progress() {
    return progress.getAsDouble();
  }

  @Override
  public void close() throws IOException {
    scanner.close();
  }
}
