package io.cairn.input;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.cairn.cell.ByteView;
import io.cairn.error.Names;
import io.cairn.input.FieldSink.Syntax;
import io.cairn.input.TextFormat.Text;
import io.cairn.schema.ValueParser;
import io.cairn.write.RowLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The records of JSON Lines. A nested object or array is a string that holds its JSON. */
final class JsonRecords extends Lines {
  private static final int MOST_NESTING = 1000;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(MOST_NESTING).build())
          .build();

  private final List<Field> fields = new ArrayList<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Utf8Fields text = new Utf8Fields();
  private final ByteView nested = new ByteView();

  JsonRecords(Text text) {
    super(text, (byte) '\n');
  }

  @Override
  public boolean next() throws IOException {
    while (super.next()) {
      if (!line().isEmpty() && (line().byteAt(0) == '{' || !ValueParser.strip(line()).isEmpty())) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void read(FieldSink sink) {
    ByteView line = line();
    try (JsonParser parser = JSON.createParser(line.array(), line.offset(), line.length())) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new BadRecordException("the line is not a JSON object; JSON Lines has one a line");
      }
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        readValue(parser, name, sink);
      }
      if (parser.nextToken() != null) {
        throw new BadRecordException(
            "the line goes on after its object; JSON Lines has one a line");
      }
    } catch (StreamConstraintsException e) {
      throw new BadRecordException(
          "the JSON is past a limit: " + e.getOriginalMessage().replaceAll(", from `.*`", ""));
    } catch (JsonProcessingException e) {
      throw new BadRecordException(
          "the line is not valid JSON in UTF-8: "
              + Names.printable(e.getOriginalMessage().replaceAll(" \\((for|start marker).*", "")));
    } catch (IOException e) {
      throw new BadRecordException("the line is not valid JSON in UTF-8");
    }
  }

  private void readValue(JsonParser parser, String name, FieldSink sink) throws IOException {
    int field = numberOf(name);
    JsonToken token = parser.nextToken();
    if (token.isStructStart()) {
      int start = (int) parser.currentTokenLocation().getByteOffset();
      int end = (int) parser.skipChildren().currentLocation().getByteOffset();
      sink.text(
          field, nested.set(line().array(), line().offset() + start, end - start), Syntax.STRING);
    } else if (token != JsonToken.VALUE_NULL) {
      text.clear();
      text.add(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
      if (text.firstUndecodable() >= 0) {
        throw new BadRecordException(name, "the string has half of a surrogate pair");
      }
      sink.text(
          field, text.get(0), token == JsonToken.VALUE_STRING ? Syntax.STRING : Syntax.LITERAL);
    }
  }

  private int numberOf(String name) {
    Integer known = numbers.get(name);
    if (known != null) {
      return known;
    }
    if (fields.size() == RowLayout.MAX_COLUMNS) {
      throw new BadRecordException("the objects have more than 65,535 different member names");
    }
    numbers.put(name, fields.size());
    fields.add(new Field(name, null));
    return fields.size() - 1;
  }

  @Override
  public List<Field> fields() {
    return fields;
  }
}
