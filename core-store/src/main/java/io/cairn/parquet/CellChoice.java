package io.cairn.parquet;

import io.cairn.cell.Cell;
import io.cairn.schema.Schema;
import io.cairn.write.CellColumn;
import java.io.Serializable;
import java.util.List;

/**
 * Which cells an export without a schema takes from the families that it reads.
 *
 * @param only for some families, the only qualifiers that count
 * @param typed whether the source is a typed table, whose presence cells are not exported
 * @param dropped the cells of the columns that such a table has dropped
 */
record CellChoice(List<CellColumn> only, boolean typed, List<CellColumn> dropped)
    implements Serializable {

  boolean takes(Cell cell) {
    if (typed && Schema.isPresence(cell)) {
      return false;
    }
    for (int i = 0; i < dropped.size(); i++) {
      if (isOfFamily(cell, dropped.get(i)) && hasQualifier(cell, dropped.get(i))) {
        return false;
      }
    }
    boolean wholeFamily = true;
    for (int i = 0; i < only.size(); i++) {
      if (isOfFamily(cell, only.get(i))) {
        wholeFamily = false;
        if (hasQualifier(cell, only.get(i))) {
          return true;
        }
      }
    }
    return wholeFamily;
  }

  private static boolean isOfFamily(Cell cell, CellColumn column) {
    return cell.family().contentEquals(column.family());
  }

  private static boolean hasQualifier(Cell cell, CellColumn column) {
    return cell.qualifier().contentEquals(column.qualifier());
  }
}
