package io.cairn.schema;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How typed rows lie in cells: a table's own schema, or a mapping over HBase data. Column names are
 * unique and matched in any letter case.
 */
public final class Schema implements Serializable {
  private static final long serialVersionUID = 1L;

  /**
   * The qualifier of the empty cell that keeps a row alive in a family where it has no value.
   *
   * @hidden
   */
  public static final ByteString PRESENCE = BinaryText.parse("\\x00row");

  private final List<Column> columns;
  private final RowKey key;

  /**
   * @hidden
   */
  public Schema(List<Column> columns, RowKey key) {
    this.key = key;
    this.columns = List.copyOf(columns);
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Column column : this.columns) {
      if (!names.add(column.name())) {
        throw new UsageException("there are two columns named " + Names.quote(column.name()));
      }
      if (!column.isKey() && column.address().qualifier().equals(PRESENCE)) {
        throw new UsageException("the column name " + PRESENCE + " is reserved");
      }
    }
  }

  /** All the columns, those of the key among them. */
  public List<Column> columns() {
    return columns;
  }

  /**
   * @hidden
   */
  public RowKey key() {
    return key;
  }

  /** A table's schema: the columns that the key names move from their cells into the row key. */
  public static Schema of(List<Column> columns, String keyText) {
    RowKey key = KeySyntax.parse(keyText, columns);
    return new Schema(
        IntStream.range(0, columns.size())
            .mapToObj(i -> key.columns().contains(i) ? columns.get(i).inKey() : columns.get(i))
            .toList(),
        key);
  }

  /** For example {@code parse("caller string, start bigint, secs int", "caller, start desc")}. */
  public static Schema parse(String ddl, String keyText) {
    return of(Ddl.parse(ddl), keyText);
  }

  /**
   * Whether a cell of a typed table is there only to keep its row alive.
   *
   * @hidden
   */
  public static boolean isPresence(Cell cell) {
    return cell.value().isEmpty() && cell.qualifier().contentEquals(PRESENCE);
  }

  /** The number of columns. */
  public int size() {
    return columns.size();
  }

  /** A column by its position. */
  public Column column(int index) {
    return columns.get(index);
  }

  /** The types of the columns, in their order. */
  public List<ColumnType> types() {
    return columns.stream().map(Column::type).toList();
  }

  /** The position of a column; an unknown name is an error that offers the nearest. */
  public int indexOf(String name) {
    return indexOf(columns, name);
  }

  /**
   * @hidden
   */
  public static int indexOf(List<Column> columns, String name) {
    int position = find(columns, name);
    if (position < 0) {
      throw Names.unknown("column", name, columns.stream().map(Column::name).toList());
    }
    return position;
  }

  /**
   * The same, but -1 for an unknown name.
   *
   * @hidden
   */
  public static int find(List<Column> columns, String name) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).name().equalsIgnoreCase(name)) {
        return i;
      }
    }
    return -1;
  }

  /**
   * Reads a key into vectors by schema position; one of another shape is an error that says so.
   *
   * @hidden
   */
  public void decodeKey(ByteView row, ColumnVector[] vectors, int position) {
    try {
      key.decode(row, vectors, position);
    } catch (BadValueException e) {
      throw badKey(row, e);
    }
  }

  /**
   * @hidden
   */
  public CairnException badKey(ByteView row, BadValueException cause) {
    return new CairnException(
        "row %s does not fit the key (%s): %s"
            .formatted(Names.quote(row.toString()), keyText(), cause.getMessage()));
  }

  /**
   * The error for a cell that holds no value of its column's type.
   *
   * @hidden
   */
  public CairnException badCell(Cell cell, String column, BadValueException cause) {
    return badCell(cell.row(), column, cell.column(), cause);
  }

  /**
   * The same for the cell of a column that has one of its own.
   *
   * @hidden
   */
  public CairnException badCell(ByteView row, Column column, BadValueException cause) {
    return badCell(row, column.name(), column.address().column(), cause);
  }

  private CairnException badCell(
      ByteView row, String column, String address, BadValueException cause) {
    return new CairnException(
        "row %s, column %s (cell %s): %s"
            .formatted(
                Names.quote(key.format(columns, row)),
                Names.quote(column),
                Names.quote(address),
                cause.getMessage()));
  }

  /** The families that hold columns, in the order in which the columns name them. */
  public List<ByteString> families() {
    return columns.stream()
        .filter(column -> !column.isKey())
        .map(column -> column.address().family())
        .distinct()
        .toList();
  }

  /** The key in the form that {@link #of} reads. */
  public String keyText() {
    return key.describe(columns);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Schema that && columns.equals(that.columns) && key.equals(that.key);
  }

  @Override
  public int hashCode() {
    return Objects.hash(columns, key);
  }

  @Override
  public String toString() {
    return Ddl.format(columns) + "; key " + keyText();
  }
}
