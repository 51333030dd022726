package io.cairn.cli.print;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV with a header. NULL is an empty field and the empty string {@code ""}, as in an import. */
final class CsvPrinter implements RowPrinter {
  private final CsvWriter csv;

  CsvPrinter(List<String> columns, Writer out) {
    this(out);
    csv.writeRecord(columns);
  }

  CsvPrinter(Writer out) {
    this.csv =
        CsvWriter.builder()
            .quoteStrategy(QuoteStrategies.EMPTY)
            .lineDelimiter(LineDelimiter.LF)
            .bufferSize(0)
            .build(out);
  }

  @Override
  public void print(List<? extends @Nullable Object> row) throws IOException {
    CsvWriter.CsvWriterRecord record = csv.writeRecord();
    for (Object value : row) {
      record.writeField(value == null ? null : Values.text(value));
    }
    record.endRecord();
  }

  @Override
  public void finish() {}
}
