package io.cairn.cli.print;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One JSON object a line, with every column. */
final class JsonLinesPrinter implements RowPrinter {
  private final SerializedString[] columns;
  private final JsonGenerator json;

  JsonLinesPrinter(List<String> columns, Writer out) throws IOException {
    this.columns = columns.stream().map(SerializedString::new).toArray(SerializedString[]::new);
    this.json = Values.JSON.createGenerator(out).setRootValueSeparator(null);
    // Handing each line on keeps the output whole if the next row fails; it need not go further.
    json.disable(JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM);
  }

  @Override
  public void print(List<? extends @Nullable Object> row) throws IOException {
    json.writeStartObject();
    for (int i = 0; i < columns.length; i++) {
      json.writeFieldName(columns[i]);
      Values.writeJson(row.get(i), json);
    }
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
  }

  @Override
  public void finish() {}
}
