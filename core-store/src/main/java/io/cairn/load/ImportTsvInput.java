package io.cairn.load;

import io.cairn.cell.ByteString;
import io.cairn.input.InputFile;
import io.cairn.input.RawLinesFormat;
import io.cairn.input.RecordFormat;
import io.cairn.input.Window;
import java.util.List;

/** Lines of raw bytes, read as HBase's ImportTsv reads them. */
public final class ImportTsvInput extends LoadInput {
  private final RecordFormat format;
  private final ImportTsvConversion conversion;

  /** Takes the columns in the form of {@code importtsv.columns}. */
  public ImportTsvInput(List<InputFile> files, String columns, byte separator, boolean skipsEmpty) {
    super(files);
    this.format = new RawLinesFormat(separator);
    this.conversion = ImportTsvConversion.parse(columns, skipsEmpty);
  }

  public List<String> families() {
    return conversion.layout().families().stream().map(ByteString::toUtf8).toList();
  }

  @Override
  RecordFormat format() {
    return format;
  }

  @Override
  Survey survey(List<Window> sample) {
    return new Survey();
  }

  @Override
  Conversion conversion(Survey survey) {
    return conversion;
  }
}
