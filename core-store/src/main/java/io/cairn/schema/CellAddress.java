package io.cairn.schema;

import io.cairn.cell.ByteString;
import java.io.Serializable;

/** Where in its row a column's value is stored, and in which form. */
public record CellAddress(ByteString family, ByteString qualifier, ValueFormat format)
    implements Serializable {
  @Override
  public String toString() {
    return family + ":" + qualifier + (format == ValueFormat.TEXT ? "#s" : "");
  }
}
