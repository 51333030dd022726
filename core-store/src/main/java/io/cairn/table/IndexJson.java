package io.cairn.table;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cairn.index.Index;
import io.cairn.index.Sidecar;
import io.cairn.schema.ColumnType;
import java.util.List;

/** The field {@code indexes} of a family and of a slice, which is left out if there are none. */
final class IndexJson {
  private static final String FIELD = "indexes";

  private IndexJson() {}

  static void writeIndexes(List<Index> indexes, ObjectNode family) {
    indexes.forEach(index -> add(index, family));
  }

  static List<Index> readIndexes(Fields family) {
    return family.optionalObjects(FIELD, IndexJson::read);
  }

  static void writeSidecars(List<Sidecar> sidecars, ObjectNode slice) {
    for (Sidecar sidecar : sidecars) {
      add(sidecar.index(), slice)
          .put("file", sidecar.name())
          .put("length", sidecar.length())
          .put("entries", sidecar.entries());
    }
  }

  static List<Sidecar> readSidecars(Fields slice) {
    return slice.optionalObjects(FIELD, IndexJson::readSidecar);
  }

  private static ObjectNode add(Index index, ObjectNode owner) {
    return owner
        .withArray(FIELD)
        .addObject()
        .put("qualifier", index.qualifier().toString())
        .put("type", index.type().toString());
  }

  private static Index read(Fields json) {
    return new Index(json.bytes("qualifier"), ColumnType.parse(json.text("type")));
  }

  private static Sidecar readSidecar(Fields json) {
    return new Sidecar(
        read(json), json.text("file"), json.number("length"), json.number("entries"));
  }
}
