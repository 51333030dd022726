package io.cairn.cli.print;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.cairn.cell.Cell;
import io.cairn.cell.Utf8Validator;
import io.cairn.schema.BoxedValues;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnVector;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of a {@link RowPrinter}: how they are taken from a batch, and written as text. */
public final class Values {
  static final JsonFactory JSON = new JsonFactory();

  private static final char REPLACEMENT_CHARACTER = 0xFFFD;

  private Values() {}

  public static List<@Nullable Object> row(ColumnBatch batch, int row) {
    List<@Nullable Object> values = new ArrayList<>(batch.columnCount());
    for (int column = 0; column < batch.columnCount(); column++) {
      values.add(value(batch.vector(column), row));
    }
    return values;
  }

  /** A cell in the columns of {@link io.cairn.plan.Projection#CELLS}. */
  public static List<Object> row(Cell cell) {
    return List.of(
        cell.row().copy(),
        cell.family().toUtf8(),
        cell.qualifier().copy(),
        cell.timestamp(),
        cell.value().copy());
  }

  /** A string that is not UTF-8 is taken as binary, so that none of its bytes is lost. */
  private static @Nullable Object value(ColumnVector vector, int row) {
    if (vector.isNull(row)) {
      return null;
    }
    if (vector.type().isNested()) {
      return BoxedValues.getNested(vector, row, Values::value);
    }
    Object value = vector.getObject(row);
    return value instanceof String text
            && text.indexOf(REPLACEMENT_CHARACTER) >= 0
            && !new Utf8Validator().isValid(vector.getBytes(row))
        ? vector.getBytes(row).copy()
        : value;
  }

  /** The text that an import reads back as the same value; maps and lists are JSON. */
  static String text(Object value) throws IOException {
    if (value instanceof String text) {
      return text;
    }
    if (value instanceof Number number) {
      return text(number);
    }
    if (value instanceof Map || value instanceof List) {
      StringWriter text = new StringWriter();
      try (JsonGenerator json = JSON.createGenerator(text)) {
        writeJson(value, json);
      }
      return text.toString();
    }
    return value.toString();
  }

  /** Jackson has the quick way to the shortest digits, which the JDK got only in version 19. */
  private static String text(Number number) {
    if (number instanceof Double real) {
      return NumberOutput.toString(real, true);
    }
    return number instanceof BigDecimal decimal ? decimal.toPlainString() : number.toString();
  }

  /** Decimals, NaN and the infinities are strings: a JSON number would not keep them. */
  static void writeJson(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof String text) {
      json.writeString(text);
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof Number number
        && !(value instanceof BigDecimal)
        && Double.isFinite(number.doubleValue())) {
      json.writeNumber(text(number));
    } else if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(text(entry.getKey()));
        writeJson(entry.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof List<?> list) {
      json.writeStartArray();
      for (Object element : list) {
        writeJson(element, json);
      }
      json.writeEndArray();
    } else {
      json.writeString(text(value));
    }
  }
}
