package io.cairn.schema;

import java.util.List;

/** A key part in Cairn's own encoding, whose bytes sort as its values do. */
public sealed interface OrderedPart extends KeyPart permits OrderedNumber, OrderedBytes {
  static OrderedPart of(int column, ColumnType type, boolean descending, boolean last) {
    return type.width() > 0
        ? new OrderedNumber(column, type, descending)
        : new OrderedBytes(column, descending, descending || !last);
  }

  /** A descending part is the ascending one with every bit inverted. */
  boolean descending();

  @Override
  default String describe(List<Column> columns) {
    return Ddl.quote(columns.get(column()).name()) + (descending() ? " desc" : "");
  }
}
