package io.cairn.schema;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import java.io.Serializable;
import java.util.List;

/** One stretch of a row key, which holds one column. Parts are immutable. */
public interface KeyPart extends Serializable {
  /** The position of the part's column in the schema. */
  int column();

  /** Appends the part for a value that is not NULL. */
  void encode(ColumnVector values, int row, ByteBuilder key);

  /**
   * Reads the part into {@code values}, and returns where the next part starts. Positions are
   * offsets in the key's array.
   *
   * @throws BadValueException if the key does not hold this part
   */
  int decode(ByteView key, int position, ColumnVector values, int row);

  /** The part as users write it. */
  String describe(List<Column> columns);
}
