package io.cairn.schema;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import java.io.Serializable;

/** Where in its row a column's value is stored, and in which form. */
public record CellAddress(ByteString family, ByteString qualifier, ValueFormat format)
    implements Serializable {
  /**
   * Whether a cell, in any version, is at this address.
   *
   * @hidden
   */
  public boolean holds(Cell cell) {
    return cell.qualifier().contentEquals(qualifier) && cell.family().contentEquals(family);
  }

  /** The same text as {@link Cell#column}. */
  public String column() {
    return family + ":" + qualifier;
  }

  @Override
  public String toString() {
    return column() + (format == ValueFormat.TEXT ? "#s" : "");
  }
}
