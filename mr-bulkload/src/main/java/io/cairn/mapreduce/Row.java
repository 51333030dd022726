package io.cairn.mapreduce;

import io.cairn.schema.Column;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The row that {@link CairnInputFormat} stands at. It changes with the next record. */
public final class Row {
  private final List<Column> columns;
  private final ColumnBatch batch;

  /** By each spelling that has been asked for. */
  private final Map<String, ColumnVector> vectors = new HashMap<>();

  private int index;

  Row(List<Column> columns, ColumnBatch batch) {
    this.columns = columns;
    this.batch = batch;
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
    ColumnVector vector = vectors.get(column);
    if (vector == null) {
      vector = batch.vector(Schema.indexOf(columns, column));
      vectors.put(column, vector);
    }
    return vector.getObject(index);
  }

  /** The same by position among the {@link #columns}, which is quicker. */
  public @Nullable Object get(int position) {
    return batch.vector(position).getObject(index);
  }

  /** The value of a column that is known to be of this class. */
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
