package io.cairn.write;

import io.cairn.cell.ByteString;
import java.io.Serializable;
import java.util.Comparator;

/** A family and a qualifier, in the order of cells. */
public record CellColumn(ByteString family, ByteString qualifier)
    implements Comparable<CellColumn>, Serializable {
  private static final Comparator<CellColumn> ORDER =
      Comparator.comparing(CellColumn::family).thenComparing(CellColumn::qualifier);

  @Override
  public int compareTo(CellColumn other) {
    return ORDER.compare(this, other);
  }
}
