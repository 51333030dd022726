package io.cairn.table;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cairn.scan.TimeRange;
import io.cairn.schema.Schema;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * The {@code mirror} field of a version file. Parts are listed under the schema that they share.
 */
final class MirrorJson {
  private MirrorJson() {}

  static void write(Mirror.Change change, ObjectNode file) {
    if (change.equals(Mirror.Change.NONE)) {
      return;
    }
    ObjectNode json = file.putObject("mirror");
    ArrayNode removed = json.putArray("removed");
    change.removed().forEach(name -> removed.addObject().put("name", name));
    ArrayNode added = json.putArray("added");
    change.added().stream()
        .collect(groupingBy(MirrorPart::schema, LinkedHashMap::new, toList()))
        .forEach((schema, parts) -> writeParts(schema, parts, added.addObject()));
  }

  static Mirror.Change read(Fields file) {
    if (!file.has("mirror")) {
      return Mirror.Change.NONE;
    }
    Fields json = file.object("mirror");
    return new Mirror.Change(
        json.objects("removed", part -> part.text("name")),
        json.objects("added", MirrorJson::readParts).stream().flatMap(List::stream).toList());
  }

  private static void writeParts(Schema schema, List<MirrorPart> parts, ObjectNode json) {
    DescriptorJson.writeSchema(schema, json);
    ArrayNode list = json.putArray("parts");
    for (MirrorPart part : parts) {
      DeltaJson.writeRange(part.range(), list.addObject().put("name", part.name()))
          .put("version", part.version())
          .put("rows", part.rows())
          .put("length", part.length())
          .put("crc32c", part.checksum())
          .put("footerCrc32c", part.footerChecksum())
          .put("maxTimestamp", part.newestTimestamp())
          .put("steadyFrom", part.steady().min())
          .put("steadyTo", part.steady().max());
    }
  }

  private static List<MirrorPart> readParts(Fields json) {
    Schema schema = DescriptorJson.readSchema(json);
    return json.objects(
        "parts",
        part ->
            new MirrorPart(
                part.text("name"),
                DeltaJson.readRange(part),
                part.number("version"),
                schema,
                part.number("rows"),
                part.number("length"),
                part.has("crc32c") ? part.number("crc32c") : -1,
                part.number("footerCrc32c"),
                part.number("maxTimestamp"),
                new TimeRange(part.number("steadyFrom"), part.number("steadyTo"))));
  }
}
