package io.cairn.table;

import com.fasterxml.jackson.databind.JsonNode;
import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.error.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.StreamSupport;

/** Reads a JSON object strictly: a field that is absent or of another type is never a default. */
record Fields(JsonNode object) {
  boolean has(String name) {
    return object.has(name);
  }

  long number(String name) {
    return get(name, node -> node.isIntegralNumber() && node.canConvertToLong()).longValue();
  }

  int smallNumber(String name) {
    return Math.toIntExact(number(name));
  }

  boolean flag(String name) {
    return get(name, JsonNode::isBoolean).booleanValue();
  }

  /** A flag that is left out when it is false. */
  boolean optionalFlag(String name) {
    return has(name) && flag(name);
  }

  String text(String name) {
    return get(name, JsonNode::isTextual).textValue();
  }

  ByteString bytes(String name) {
    return BinaryText.parse(text(name));
  }

  <E extends Enum<E>> E constant(String name, Class<E> type) {
    return Names.parse(type, name, text(name));
  }

  Fields object(String name) {
    return new Fields(get(name, JsonNode::isObject));
  }

  <T> List<T> objects(String name, Function<Fields, T> reader) {
    return list(name, node -> reader.apply(new Fields(node)));
  }

  /** A list that is left out when it is empty. */
  <T> List<T> optionalObjects(String name, Function<Fields, T> reader) {
    return has(name) ? objects(name, reader) : List.of();
  }

  List<ByteString> byteStrings(String name) {
    return list(name, node -> BinaryText.parse(node.asText()));
  }

  /** The fields of an object that is left out when it has none. */
  <T> Map<String, T> optionalMap(String name, BiFunction<Fields, String, T> reader) {
    Map<String, T> map = new HashMap<>();
    if (has(name)) {
      Fields inner = object(name);
      inner.object.fieldNames().forEachRemaining(key -> map.put(key, reader.apply(inner, key)));
    }
    return map;
  }

  private <T> List<T> list(String name, Function<JsonNode, T> reader) {
    return StreamSupport.stream(get(name, JsonNode::isArray).spliterator(), false)
        .map(reader)
        .toList();
  }

  private JsonNode get(String name, Predicate<JsonNode> fits) {
    JsonNode node = object.path(name);
    if (!fits.test(node)) {
      throw new IllegalArgumentException("its field '" + name + "' is missing or malformed");
    }
    return node;
  }
}
