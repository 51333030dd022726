package io.cairn.mapreduce;

import io.cairn.error.Names;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.ValueText;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The row that {@link CairnInputFormat} stands at. It changes with the next record. */
public final class Row {
  private final List<Column> columns;
  private final Map<String, Integer> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final ColumnBatch batch;
  private int index;

  Row(List<Column> columns, ColumnBatch batch) {
    this.columns = columns;
    this.batch = batch;
    for (int i = 0; i < columns.size(); i++) {
      positions.put(columns.get(i).name(), i);
    }
  }

  void moveTo(int index) {
    this.index = index;
  }

  /** The columns that the job reads, in the order of {@link #toString}. */
  public List<Column> columns() {
    return columns;
  }

  /** A value of the class that {@link ColumnVector#getObject} names for its type; null for NULL. */
  public @Nullable Object get(String column) {
    Integer position = positions.get(column);
    if (position == null) {
      throw Names.unknown("column", column, positions.keySet());
    }
    return batch.vector(position).getObject(index);
  }

  /** The same, for a value that is known to be of this class. */
  public <T> @Nullable T get(String column, Class<T> type) {
    return type.cast(get(column));
  }

  /** The values with tabs between them. */
  @Override
  public String toString() {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> ValueText.format(batch.vector(i), index))
        .collect(Collectors.joining("\t"));
  }
}
