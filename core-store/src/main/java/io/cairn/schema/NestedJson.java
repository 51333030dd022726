package io.cairn.schema;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.error.Names;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Nested values as JSON. An array is an array; a map is an object whose names are the text of its
 * keys; a struct is an object by field name, in which a missing field is NULL.
 */
final class NestedJson {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .build();

  private final JsonParser json;
  private final ValueParser strings;

  private NestedJson(JsonParser json, ValueParser strings) {
    this.json = json;
    this.strings = strings;
  }

  /** Sets one row of a vector; {@code strings} reads the values that JSON gives as strings. */
  static void parse(ByteView text, ValueParser strings, ColumnVector values, int row) {
    try (JsonParser json = JSON.createParser(text.array(), text.offset(), text.length())) {
      json.nextToken();
      new NestedJson(json, strings).read(values, row);
      if (json.nextToken() != null) {
        throw new BadValueException("it goes on after its JSON value");
      }
    } catch (IOException e) {
      throw ValueParser.notA(text, values.type(), ": it is not JSON, or it repeats a name");
    } catch (BadValueException e) {
      throw ValueParser.notA(text, values.type(), ": " + e.getMessage());
    }
  }

  private void read(ColumnVector values, int row) throws IOException {
    JsonToken token = json.currentToken();
    ColumnType type = values.type();
    if (token == null || token == JsonToken.VALUE_NULL) {
      values.setNull(row);
    } else if (!type.isNested() && token.isScalarValue()) {
      // A JSON number has a decimal point, whatever the text around it has.
      (token.isNumeric() ? ValueParser.DEFAULT : strings).parse(text(), values, row);
    } else if (type.kind() == ColumnType.Kind.ARRAY && token == JsonToken.START_ARRAY) {
      values.startNested(row);
      while (json.nextToken() != JsonToken.END_ARRAY) {
        read(values.part(0), values.addEntry(row));
      }
    } else if (type.isMap() && token == JsonToken.START_OBJECT) {
      readMap(values, row);
    } else if (type.isStruct() && token == JsonToken.START_OBJECT) {
      readStruct(values, row);
    } else {
      throw new BadValueException("expected " + type + " at " + Names.quote(json.getText()));
    }
  }

  private void readMap(ColumnVector values, int row) throws IOException {
    values.startNested(row);
    Set<@Nullable Object> keys = new HashSet<>();
    while (json.nextToken() != JsonToken.END_OBJECT) {
      int entry = values.addEntry(row);
      strings.parse(text(), values.keys(), entry);
      if (values.keys().isNull(entry) || !keys.add(values.keys().getObject(entry))) {
        throw new BadValueException(
            "the key " + Names.quote(json.getText()) + " is blank or repeated");
      }
      json.nextToken();
      read(values.values(), entry);
    }
  }

  private void readStruct(ColumnVector values, int row) throws IOException {
    values.startNested(row);
    List<String> names = values.type().fieldNames();
    while (json.nextToken() != JsonToken.END_OBJECT) {
      int field = 0;
      while (field < names.size() && !names.get(field).equalsIgnoreCase(json.getText())) {
        field++;
      }
      if (field == names.size() || !values.part(field).isNull(row)) {
        throw new BadValueException(
            "the field " + Names.quote(json.getText()) + " is unknown or repeated");
      }
      json.nextToken();
      read(values.part(field), row);
    }
  }

  private ByteView text() throws IOException {
    String text = json.getText();
    if (text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
      throw new BadValueException("a string has half of a surrogate pair");
    }
    return ByteString.utf8(text).view();
  }

  static String format(ColumnVector values, int row) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      write(values, row, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(ColumnVector values, int row, JsonGenerator json) throws IOException {
    if (values.isNull(row)) {
      json.writeNull();
      return;
    }
    ColumnType type = values.type();
    switch (type.kind()) {
      case BOOLEAN -> json.writeBoolean(values.getLong(row) != 0);
      case TINYINT, SMALLINT, INT, BIGINT -> json.writeNumber(values.getLong(row));
      case FLOAT -> json.writeNumber(values.getFloat(row));
      case DOUBLE -> json.writeNumber(values.getDouble(row));
      case ARRAY -> {
        json.writeStartArray();
        for (int i = 0; i < values.length(row); i++) {
          write(values.part(0), values.offset(row) + i, json);
        }
        json.writeEndArray();
      }
      case MAP -> {
        json.writeStartObject();
        for (int i = 0; i < values.length(row); i++) {
          json.writeFieldName(ValueText.format(values.keys(), values.offset(row) + i));
          write(values.values(), values.offset(row) + i, json);
        }
        json.writeEndObject();
      }
      case STRUCT -> {
        json.writeStartObject();
        for (int field = 0; field < type.parts().size(); field++) {
          json.writeFieldName(type.fieldNames().get(field));
          write(values.part(field), row, json);
        }
        json.writeEndObject();
      }
      default -> json.writeString(ValueText.format(values, row));
    }
  }
}
