package io.cairn.schema;

import java.util.List;

/** Some rows, column by column. Its producer refills it, so values hold until the next batch. */
public final class ColumnBatch {
  private final ColumnVector[] vectors;
  private final int capacity;
  private int size;

  public ColumnBatch(List<ColumnType> types, int capacity) {
    this.vectors =
        types.stream().map(type -> new ColumnVector(type, capacity)).toArray(ColumnVector[]::new);
    this.capacity = capacity;
  }

  public int columnCount() {
    return vectors.length;
  }

  public ColumnVector vector(int column) {
    return vectors[column];
  }

  public int capacity() {
    return capacity;
  }

  /** The number of rows. */
  public int size() {
    return size;
  }

  public void setSize(int size) {
    this.size = size;
  }

  /** Empties the batch, and makes every value NULL. */
  public void clear() {
    size = 0;
    for (ColumnVector vector : vectors) {
      vector.clear();
    }
  }
}
