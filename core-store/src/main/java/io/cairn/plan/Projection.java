package io.cairn.plan;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Schema;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a scan's batches. With a schema, a batch row is a row. Without one it is a cell,
 * with the columns {@code row, family, qualifier, timestamp, value}.
 *
 * @param positions those of the chosen columns among all, in the order of the batch; may be empty
 */
public record Projection(@Nullable Schema schema, List<Integer> positions) implements Serializable {
  private static final List<Column> CELL_COLUMNS =
      List.of(
          new Column("row", ColumnType.BINARY, null),
          new Column("family", ColumnType.STRING, null),
          new Column("qualifier", ColumnType.BINARY, null),
          new Column("timestamp", ColumnType.BIGINT, null),
          Column.of("value", ColumnType.BINARY));

  /** Every column of the cell layout. */
  public static final Projection CELLS = of(null);

  public Projection {
    positions = List.copyOf(positions);
    Set<Integer> chosen = new HashSet<>();
    for (int position : positions) {
      if (!chosen.add(position)) {
        throw new UsageException(
            "column " + Names.quote(all(schema).get(position).name()) + " is chosen twice");
      }
    }
  }

  /** Every column of a schema, or of the cell layout if there is none. */
  public static Projection of(@Nullable Schema schema) {
    return new Projection(schema, IntStream.range(0, all(schema).size()).boxed().toList());
  }

  /** Just these columns, in this order; an unknown name is an error that offers the nearest. */
  public Projection select(List<String> names) {
    return new Projection(
        schema, names.stream().map(name -> Schema.indexOf(all(schema), name)).toList());
  }

  /** The chosen columns, in the order of the batch. */
  public List<Column> columns() {
    return positions.stream().map(all(schema)::get).toList();
  }

  /** The types of the chosen columns, in the order of the batch. */
  public List<ColumnType> types() {
    return columns().stream().map(Column::type).toList();
  }

  private static List<Column> all(@Nullable Schema schema) {
    return schema == null ? CELL_COLUMNS : schema.columns();
  }
}
