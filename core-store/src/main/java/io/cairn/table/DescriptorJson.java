package io.cairn.table;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cairn.hfile.BlockEncoding;
import io.cairn.hfile.BloomType;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.ZstdFraming;
import io.cairn.scan.Retention;
import io.cairn.schema.CellAddress;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueFormat;
import java.util.TreeMap;

/** A table's descriptor, as a checkpoint holds it. */
final class DescriptorJson {
  private DescriptorJson() {}

  static void write(TableDescriptor descriptor, ObjectNode json) {
    Schema schema = descriptor.schema();
    if (schema != null) {
      writeSchema(schema, json);
    }
    ArrayNode families = json.putArray("families");
    descriptor.families().forEach(family -> writeFamily(family, families.addObject()));
    if (!descriptor.dropped().isEmpty()) {
      ArrayNode dropped = json.putArray("dropped");
      descriptor.dropped().forEach(column -> writeColumn(column, dropped.addObject()));
    }
    if (!descriptor.properties().isEmpty()) {
      new TreeMap<>(descriptor.properties()).forEach(json.putObject("properties")::put);
    }
  }

  static TableDescriptor read(Fields json) {
    return new TableDescriptor(
        json.has("key") ? readSchema(json) : null,
        json.objects("families", DescriptorJson::readFamily),
        json.optionalObjects("dropped", DescriptorJson::readColumn),
        json.optionalMap("properties", Fields::text));
  }

  static void writeSchema(Schema schema, ObjectNode json) {
    ArrayNode columns = json.put("key", schema.keyText()).putArray("columns");
    schema.columns().forEach(column -> writeColumn(column, columns.addObject()));
  }

  static Schema readSchema(Fields json) {
    return Schema.of(json.objects("columns", DescriptorJson::readColumn), json.text("key"));
  }

  private static void writeColumn(Column column, ObjectNode json) {
    json.put("name", column.name()).put("type", column.type().toString());
    if (!column.isKey()) {
      json.put("family", column.address().family().toString())
          .put("qualifier", column.address().qualifier().toString())
          .put("valueFormat", column.address().format().name());
    }
  }

  private static Column readColumn(Fields json) {
    return new Column(
        json.text("name"),
        ColumnType.parse(json.text("type")),
        json.has("family")
            ? new CellAddress(
                json.bytes("family"),
                json.bytes("qualifier"),
                json.constant("valueFormat", ValueFormat.class))
            : null);
  }

  private static void writeFamily(Family family, ObjectNode json) {
    HFileOptions options = family.options();
    Retention retention = family.retention();
    json.put("name", family.name())
        .put("encoding", options.encoding().name())
        .put("compression", options.compression().name())
        .put("zstdFraming", options.zstdFraming().name())
        .put("bloom", options.bloom().name())
        .put("bloomPrefixLength", options.bloomPrefixLength())
        .put("blockSize", options.blockSize())
        .put("versions", retention.versions())
        .put("minVersions", retention.minVersions())
        .put("ttlSeconds", retention.ttlSeconds())
        .put("keepDeleted", retention.keepDeleted().name());
    IndexJson.writeIndexes(family.indexes(), json);
    if (family.inMemory()) {
      json.put("inMemory", true);
    }
  }

  private static Family readFamily(Fields json) {
    return new Family(
        json.text("name"),
        new HFileOptions(
            json.constant("encoding", BlockEncoding.class),
            json.constant("compression", Compression.class),
            json.constant("zstdFraming", ZstdFraming.class),
            json.constant("bloom", BloomType.class),
            json.smallNumber("bloomPrefixLength"),
            json.smallNumber("blockSize")),
        new Retention(
            json.smallNumber("versions"),
            json.smallNumber("minVersions"),
            json.smallNumber("ttlSeconds"),
            json.constant("keepDeleted", Retention.KeepDeleted.class)),
        IndexJson.readIndexes(json),
        json.optionalFlag("inMemory"));
  }
}
