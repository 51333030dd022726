package io.cairn.mirror;

import static java.util.Objects.requireNonNull;

import io.cairn.plan.Projection;
import io.cairn.schema.CellAddress;
import io.cairn.schema.Column;
import io.cairn.schema.Schema;
import io.cairn.table.MirrorPart;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds a table's columns in a part, which has them as they were named when it was made. */
final class StoredColumns {
  private StoredColumns() {}

  /** Nothing if the part lacks one: a column that was added later may have had cells before. */
  static Optional<List<Column>> of(MirrorPart part, Projection wanted) {
    Schema schema = requireNonNull(wanted.schema());
    Schema old = part.schema();
    Map<CellAddress, Column> byCell = new HashMap<>();
    old.columns().stream()
        .filter(one -> !one.isKey())
        .forEach(one -> byCell.put(one.address(), one));
    List<Column> found = new ArrayList<>();
    for (int position : wanted.positions()) {
      Column column = schema.column(position);
      Column stored =
          column.isKey()
              ? old.column(old.key().columns().get(schema.key().columns().indexOf(position)))
              : byCell.get(column.address());
      if (stored == null || !stored.type().equals(column.type())) {
        return Optional.empty();
      }
      found.add(stored);
    }
    return Optional.of(found);
  }

  /** About how large some of a part's columns are in its Parquet file. */
  static long bytes(MirrorPart part, List<Column> some) {
    List<Column> all = part.schema().columns();
    // Numbers are taken to shrink to half, and the other columns to share the rest evenly.
    long numbers =
        others(all) == 0 ? part.length() : Math.min(widths(all) * part.rows(), part.length()) / 2;
    return numbers * widths(some) / Math.max(1, widths(all))
        + (part.length() - numbers) * others(some) / Math.max(1, others(all));
  }

  private static long widths(List<Column> columns) {
    return columns.stream().mapToLong(column -> column.type().width()).sum();
  }

  private static long others(List<Column> columns) {
    return columns.stream().filter(column -> column.type().width() == 0).count();
  }
}
