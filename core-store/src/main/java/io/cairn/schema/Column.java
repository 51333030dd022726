package io.cairn.schema;

import io.cairn.cell.ByteString;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A typed column. One with no cell is a part of the row key, and is never NULL. */
public record Column(String name, ColumnType type, @Nullable CellAddress cell)
    implements Serializable {
  /** The family {@code d}, which holds the columns that name no other. */
  public static final ByteString DEFAULT_FAMILY = ByteString.utf8("d");

  /** A column that is stored under its own name in the default family. */
  public static Column of(String name, ColumnType type) {
    return of(name, type, DEFAULT_FAMILY);
  }

  /** The same in another family. */
  public static Column of(String name, ColumnType type, ByteString family) {
    return new Column(
        name, type, new CellAddress(family, ByteString.utf8(name), ValueFormat.CAIRN));
  }

  /** Whether it is a part of the row key. */
  public boolean isKey() {
    return cell == null;
  }

  /**
   * Whether this is a mapping's map of the cells in a family that no other column takes, by
   * qualifier. Such a column is only read, and is never NULL.
   */
  public boolean isWholeFamily() {
    return type.isMap() && cell != null && cell.qualifier().isEmpty();
  }

  /** Whether a row may have no value for it. */
  public boolean isNullable() {
    return !isKey() && !isWholeFamily();
  }

  /**
   * This column as a part of the row key.
   *
   * @hidden
   */
  public Column inKey() {
    return new Column(name, type, null);
  }

  /** The cell of a column that is not in the key. */
  public CellAddress address() {
    if (cell == null) {
      throw new IllegalStateException(name + " is a key column");
    }
    return cell;
  }
}
