package io.cairn.mirror;

import io.cairn.cell.ByteView;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Schema;

/** The columns of some row keys. */
final class KeyColumns {
  private final Schema schema;

  /** By schema position, and null outside the key. */
  private final ColumnVector[] vectors;

  KeyColumns(Schema schema, int capacity) {
    this.schema = schema;
    this.vectors = new ColumnVector[schema.size()];
    for (int position : schema.key().columns()) {
      vectors[position] = new ColumnVector(schema.column(position).type(), capacity);
    }
  }

  ColumnVector vector(int position) {
    return vectors[position];
  }

  void clear() {
    schema.key().columns().forEach(position -> vectors[position].clear());
  }

  void decode(ByteView key, int row) {
    schema.decodeKey(key, vectors, row);
  }
}
