package io.cairn.store;

import io.cairn.cell.Cell;
import io.cairn.cell.FlatRow;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.schema.Schema;
import java.util.List;

/** Keeps raw puts from giving a typed table a key or a cell on which its queries would fail. */
final class TypeCheck {
  private final Schema schema;
  private final ColumnFinder columns;

  TypeCheck(Schema schema) {
    this.schema = schema;
    this.columns = new ColumnFinder(schema);
  }

  boolean isFor(Schema other) {
    return schema.equals(other);
  }

  void check(FlatRow row) {
    try {
      columns.check(row.cells(), this::refuse);
    } catch (CairnException e) {
      throw new UsageException("cannot write to a typed table: " + e.getMessage());
    }
  }

  private void refuse(Cell cell) {
    if (!Schema.isPresence(cell)) {
      List<String> known =
          schema.columns().stream()
              .filter(column -> !column.isKey())
              .map(column -> column.address().column())
              .toList();
      throw Names.unknown("column", cell.column(), known);
    }
  }
}
