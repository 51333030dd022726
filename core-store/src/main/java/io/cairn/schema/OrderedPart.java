package io.cairn.schema;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import java.util.List;
import java.util.Optional;

/** A key part in Cairn's own encoding, whose bytes sort as its values do. */
sealed interface OrderedPart extends ColumnPart permits OrderedNumber, OrderedBytes {
  static OrderedPart of(int column, ColumnType type, boolean descending, boolean last) {
    return type.width() > 0
        ? new OrderedNumber(column, type, descending)
        : new OrderedBytes(column, descending, descending || !last);
  }

  /** A descending part is the ascending one with every bit inverted. */
  boolean descending();

  @Override
  default Optional<KeyRanges> atLeast(ColumnVector value) {
    ByteString bytes = bytesOf(value);
    return Optional.of(
        KeyRanges.of(descending() ? KeyRange.throughPrefix(bytes) : KeyRange.from(bytes)));
  }

  @Override
  default String describe(List<Column> columns) {
    return Ddl.quote(columns.get(column()).name()) + (descending() ? " desc" : "");
  }
}
