package io.cairn.write;

import io.cairn.cell.ByteString;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.schema.Column;
import io.cairn.schema.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How typed rows become cells.
 *
 * @param written the positions of the columns that the write names; the others are left alone
 * @param firstFamily the first family of a Cairn table, where every row leaves a cell; null for
 *     files bound for HBase, which get no presence cells
 * @param latestColumn the column that settles {@link Duplicates#LATEST}, or -1
 */
public record TypedWrite(
    Schema schema,
    List<Integer> written,
    @Nullable ByteString firstFamily,
    Duplicates duplicates,
    int latestColumn,
    boolean ownTimestamps,
    Nulls nulls)
    implements Serializable {

  public TypedWrite {
    written = List.copyOf(written);
    if (latestColumn >= 0 && schema.column(latestColumn).type().isNested()) {
      Column column = schema.column(latestColumn);
      throw new UsageException(
          "column %s cannot tell the latest row: its type is %s"
              .formatted(Names.quote(column.name()), column.type()));
    }
  }

  public boolean clearsNulls() {
    return nulls != Nulls.KEEP;
  }

  /** The cells that the named columns are stored in. */
  public List<CellColumn> valueColumns() {
    return written.stream()
        .map(schema::column)
        .filter(column -> !column.isKey())
        .map(TypedWrite::cellOf)
        .toList();
  }

  /** The qualifiers of a family that are cleared in each row that has no value for them. */
  public List<ByteString> replacedIn(String family) {
    ByteString name = ByteString.utf8(family);
    return valueColumns().stream()
        .filter(column -> clearsNulls() && column.family().equals(name))
        .map(CellColumn::qualifier)
        .toList();
  }

  static CellColumn cellOf(Column column) {
    return new CellColumn(column.address().family(), column.address().qualifier());
  }

  public RowLayout layout() {
    List<CellColumn> values = valueColumns();
    Stream<CellColumn> presence =
        firstFamily == null
            ? Stream.empty()
            : Stream.concat(Stream.of(firstFamily), values.stream().map(CellColumn::family))
                .map(family -> new CellColumn(family, Schema.PRESENCE));
    return new RowLayout(
        Stream.concat(values.stream(), presence).toList(), duplicates, ownTimestamps, nulls, false);
  }
}
