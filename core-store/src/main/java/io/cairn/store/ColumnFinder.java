package io.cairn.store;

import io.cairn.api.KeyValue;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.FlatCursor;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.schema.BadValueException;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueCodec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Decodes a single row's cells into the first row of some vectors, by schema position. */
final class ColumnFinder {
  private final Schema schema;
  private final Map<List<ByteString>, List<Target>> targets = new HashMap<>();

  private record Target(int position, ValueCodec codec) {}

  ColumnFinder(Schema schema) {
    this.schema = schema;
    for (int i = 0; i < schema.size(); i++) {
      Column column = schema.column(i);
      if (column.isWholeFamily()) {
        throw new UsageException(
            "column %s stands for a whole family: read that as raw cells"
                .formatted(Names.quote(column.name())));
      }
      if (!column.isKey()) {
        List<ByteString> cell = List.of(column.address().family(), column.address().qualifier());
        targets
            .computeIfAbsent(cell, it -> new ArrayList<>())
            .add(new Target(i, ValueCodec.of(column)));
      }
    }
  }

  ColumnVector[] newVectors() {
    return schema.types().stream()
        .map(type -> new ColumnVector(type, 1))
        .toArray(ColumnVector[]::new);
  }

  /** Of several versions it takes the first. Cells that no column has are left out. */
  void decode(FlatCursor cells, ColumnVector[] vectors) {
    decode(cells, vectors, false, cell -> {});
  }

  /** Throws unless every version can be decoded. Cells that no column has go to {@code others}. */
  void check(FlatCursor cells, ColumnVector[] scratch, Consumer<Cell> others) {
    decode(cells, scratch, true, others);
  }

  private void decode(
      FlatCursor cells, ColumnVector[] vectors, boolean allVersions, Consumer<Cell> others) {
    for (ColumnVector vector : vectors) {
      vector.clear();
    }
    Cell cell = cells.cell();
    schema.decodeKey(cell.row(), vectors, 0);
    List<ByteString> last = List.of();
    while (cells.next()) {
      List<ByteString> address = List.of(cell.family().copy(), cell.qualifier().copy());
      List<Target> found = targets.get(address);
      if (found == null) {
        others.accept(cell);
      } else if (allVersions || !address.equals(last)) {
        found.forEach(target -> decode(cell.row(), cell.value(), target, vectors));
      }
      last = address;
    }
  }

  void decode(ByteString row, KeyValue cell, ColumnVector[] vectors) {
    List<ByteString> address = List.of(ByteString.utf8(cell.family()), cell.qualifier());
    for (Target target : targets.getOrDefault(address, List.of())) {
      decode(row.view(), cell.value().view(), target, vectors);
    }
  }

  private void decode(ByteView row, ByteView value, Target target, ColumnVector[] vectors) {
    try {
      target.codec().decode(value, vectors[target.position()], 0);
    } catch (BadValueException e) {
      throw schema.badCell(row, schema.column(target.position()), e);
    }
  }
}
