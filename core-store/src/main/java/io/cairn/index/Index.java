package io.cairn.index;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellType;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ValueCodec;
import io.cairn.schema.ValueFormat;
import java.io.Serializable;

/** A secondary index on one column of a family. It names the cell, so it outlives a rename. */
public record Index(ByteString qualifier, ColumnType type) implements Serializable {
  /** The index of a table's column; one that can have none is an error that says why. */
  public static Index of(Column column) {
    if (!isPossibleOn(column)) {
      throw new UsageException(
          "column %s cannot have an index: %s"
              .formatted(
                  Names.quote(column.name()),
                  column.isKey() ? "it is a part of the key" : "its type is " + column.type()));
    }
    return new Index(column.address().qualifier(), column.type());
  }

  /**
   * @hidden
   */
  public static boolean isPossibleOn(Column column) {
    return !column.isKey() && !column.type().isNested();
  }

  /**
   * Whether a column of the index's family, perhaps a mapping's, reads the values that it has.
   *
   * @hidden
   */
  public boolean serves(Column column) {
    return isPossibleOn(column)
        && column.address().qualifier().equals(qualifier)
        && ValueCodec.of(column).equals(codec());
  }

  /**
   * Whether this is one of the cells that the index is about.
   *
   * @hidden
   */
  public boolean lists(Cell cell) {
    return cell.qualifier().contentEquals(qualifier) && cell.type() == CellType.PUT;
  }

  ValueCodec codec() {
    return new ValueCodec(type, ValueFormat.CAIRN);
  }
}
