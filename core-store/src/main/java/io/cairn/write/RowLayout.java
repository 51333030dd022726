package io.cairn.write;

import io.cairn.cell.ByteString;
import io.cairn.error.UsageException;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;

/**
 * What all the packed rows of one write share, so that no row has to carry it.
 *
 * @param columns every column that a row may have, sorted; rows name them by position
 * @param ownTimestamps whether each row brings its timestamp; otherwise all take the write's
 * @param nulls what becomes of a column that a row lacks
 * @param tagged whether cells may have tags
 */
public record RowLayout(
    List<CellColumn> columns,
    Duplicates duplicates,
    boolean ownTimestamps,
    Nulls nulls,
    boolean tagged)
    implements Serializable {
  public static final int MAX_COLUMNS = 0xFFFF;

  public RowLayout {
    columns = columns.stream().distinct().sorted().toList();
    if (columns.size() > MAX_COLUMNS) {
      throw new UsageException(
          "a write has " + columns.size() + " columns; the limit is " + MAX_COLUMNS);
    }
  }

  public int indexOf(CellColumn column) {
    return Collections.binarySearch(columns, column);
  }

  public List<ByteString> families() {
    return columns.stream().map(CellColumn::family).distinct().toList();
  }
}
