package io.cairn.schema;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import java.io.Serializable;
import java.util.List;

/**
 * One stretch of a row key: a column, or a hash or salt that holds none. Parts are immutable.
 * Batches and vectors are indexed by schema position.
 */
public sealed interface KeyPart extends Serializable permits ColumnPart, HashPart, SaltPart {
  /** A part whose bytes sort as a column's values do, whatever follows them. */
  static KeyPart ascending(int column, ColumnType type) {
    return OrderedPart.of(column, type, false, false);
  }

  /** A part whose bytes sort from a column's greatest value down, whatever follows them. */
  static KeyPart descending(int column, ColumnType type) {
    return OrderedPart.of(column, type, true, false);
  }

  /**
   * Appends the part for a row whose key columns are not NULL.
   *
   * @throws BadValueException if the part could not be read back
   */
  void encode(ColumnBatch batch, int row, ByteBuilder key);

  /**
   * Reads the part, and returns where the next one starts. Positions are offsets in the key's
   * array.
   *
   * @throws BadValueException if the key does not hold this part
   */
  int decode(ByteView key, int position, ColumnVector[] vectors, int row);

  /** The part as users write it. */
  String describe(List<Column> columns);
}
