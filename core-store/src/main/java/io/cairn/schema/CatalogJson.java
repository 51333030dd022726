package io.cairn.schema;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.cairn.cell.BinaryText;
import io.cairn.error.Names;
import io.cairn.error.Quantities;
import io.cairn.error.UsageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reads the catalog JSON of hbase-spark and SHC.
 *
 * <pre>
 * {"table": {"name": "calls"}, "rowkey": "a:b", "columns": {
 *   "caller": {"cf": "rowkey", "col": "a", "type": "string", "length": "11"},
 *   "start":  {"cf": "rowkey", "col": "b", "type": "bigint"},
 *   "secs":   {"cf": "d", "col": "secs", "type": "int"}}}
 * </pre>
 */
final class CatalogJson {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();
  private static final String KEY_FAMILY = "rowkey";
  private static final String SALT = "salt";
  private static final List<String> SECTIONS = List.of("table", "rowkey", "columns");
  private static final List<String> FIELDS =
      List.of("cf", "col", "type", "length", "coder", "delimiter", "reversed");

  private final List<String> partNames;
  private final List<Column> columns = new ArrayList<>();
  private final Map<String, KeyPart> parts = new HashMap<>();

  /** The family of each column that is not in the key, by its name and by its qualifier. */
  private final Map<String, String> families = new HashMap<>();

  private CatalogJson(String rowKey) {
    partNames = Stream.of(rowKey.split(":", -1)).map(Mappings::withoutFormat).toList();
    if (partNames.stream().distinct().count() < partNames.size()) {
      throw new UsageException("the rowkey " + Names.quote(rowKey) + " names a part twice");
    }
  }

  static Schema parse(String json) {
    JsonNode root = read(json);
    checkNames(root, "catalog section", SECTIONS);
    for (Map.Entry<String, JsonNode> setting : root.path("table").properties()) {
      if (setting.getKey().equalsIgnoreCase("tableCoder")) {
        checkCoder(setting.getValue().asText());
      }
    }
    if (!root.path("rowkey").isTextual() || !root.path("columns").isObject()) {
      throw new UsageException("the catalog needs a \"rowkey\" string and a \"columns\" object");
    }
    CatalogJson catalog = new CatalogJson(root.path("rowkey").asText());
    for (Map.Entry<String, JsonNode> column : root.path("columns").properties()) {
      Mappings.about(column.getKey(), () -> catalog.add(column.getKey(), column.getValue()));
    }
    return catalog.schema();
  }

  private static JsonNode read(String json) {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String place =
          at == null ? "" : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
      throw new UsageException(
          "the catalog is not valid JSON" + place + ": " + Names.printable(e.getOriginalMessage()));
    }
  }

  private static void checkNames(JsonNode object, String kind, List<String> known) {
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      if (!known.contains(field.getKey())) {
        throw Names.unknown(kind, field.getKey(), known);
      }
    }
  }

  private static void checkCoder(String coder) {
    if (!coder.equalsIgnoreCase("PrimitiveType")) {
      throw new UsageException(
          "the coder " + Names.quote(coder) + " is not supported: only PrimitiveType is");
    }
  }

  private CatalogJson add(String name, JsonNode column) {
    for (String encoding : List.of("avro", "serdes")) {
      if (column.has(encoding)) {
        throw new UsageException(
            encoding + " is not supported: map it as binary, and decode it in the query");
      }
    }
    checkNames(column, "field", FIELDS);
    if (column.has("coder")) {
      checkCoder(column.path("coder").asText());
    }
    String family = column.has("cf") ? required(column, "cf") : KEY_FAMILY;
    String qualifier = required(column, "col");
    if (family.equals(KEY_FAMILY)) {
      addPart(name, qualifier, column);
    } else if (column.has("delimiter") || column.has("reversed")) {
      throw new UsageException("only a part of the key can be delimited or reversed");
    } else {
      ColumnType type = ColumnType.parse(required(column, "type"));
      Column mapped = Mappings.column(name, type, family, qualifier);
      if (type.isNested()
          && !mapped.isWholeFamily()
          && mapped.address().format() != ValueFormat.TEXT) {
        // In a catalog that was written for SHC, such a cell holds Avro.
        throw new UsageException(
            "in a catalog, " + type + " can only be JSON text: end its col with #s");
      }
      columns.add(mapped);
      families.put(name, family);
      families.put(Mappings.withoutFormat(qualifier), family);
    }
    return this;
  }

  private void addPart(String name, String target, JsonNode column) {
    String partName = Mappings.withoutFormat(target);
    int index = partNames.indexOf(partName);
    if (index < 0) {
      throw Names.unknown("rowkey part", partName, partNames);
    }
    if (parts.containsKey(partName)) {
      throw new UsageException("another column is mapped to the key part " + Names.quote(partName));
    }
    MappedKey key =
        new MappedKey(
            Mappings.format(target),
            length(column),
            BinaryText.parse(column.path("delimiter").asText("")),
            Quantities.flag("\"reversed\"", column.path("reversed").asText("false")));
    String typeName = required(column, "type");
    if (typeName.equalsIgnoreCase(SALT)) {
      parts.put(partName, key.salt(name));
    } else {
      ColumnType type = ColumnType.parse(typeName);
      parts.put(
          partName, key.part(columns.size(), type, index == 0, index == partNames.size() - 1));
      columns.add(new Column(name, type, null));
    }
  }

  private static String required(JsonNode column, String field) {
    if (!column.path(field).isTextual()) {
      throw new UsageException("it needs a string for \"" + field + "\"");
    }
    return column.path(field).asText();
  }

  /** Catalogs give lengths as strings, and -1 for none. */
  private static int length(JsonNode column) {
    String text = column.path("length").asText("-1").strip();
    try {
      return text.equals("-1") ? 0 : Integer.parseInt(text);
    } catch (NumberFormatException e) {
      throw new UsageException("its length " + Names.quote(text) + " is not a number");
    }
  }

  private Schema schema() {
    RowKey key = new RowKey(partNames.stream().map(this::part).toList());
    if (key.columns().isEmpty()) {
      throw new UsageException("the catalog's rowkey has no part but a salt");
    }
    return new Schema(columns, key);
  }

  private KeyPart part(String name) {
    KeyPart part = parts.get(name);
    if (part != null) {
      return part;
    }
    String family = families.get(name);
    throw new UsageException(
        "the key part %s %s: it needs a column with \"cf\": \"rowkey\" and that name as \"col\""
            .formatted(
                Names.quote(name),
                family == null ? "is not mapped" : "is mapped to family " + Names.quote(family)));
  }
}
