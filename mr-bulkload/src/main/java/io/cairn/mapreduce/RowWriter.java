package io.cairn.mapreduce;

import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.load.RowLoad;
import io.cairn.schema.BadValueException;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Schema;
import io.cairn.write.RowBinner;
import io.cairn.write.RowEncoder;
import io.cairn.write.TimestampColumn;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes a {@link RowMapper}'s rows: set some columns, then write. */
public final class RowWriter {
  private static final int ROW_BITS = 40;

  private final Map<String, ColumnVector> vectors = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final ColumnBatch row;
  private final RowEncoder encoder;
  private final RowBinner binner;
  private final int timestampColumn;
  private long origin;

  RowWriter(RowLoad load, int task, RowBinner.Sink bins) {
    Schema schema = load.write().schema();
    this.row = new ColumnBatch(schema.types(), 1);
    this.encoder = new RowEncoder(load.write());
    this.binner = new RowBinner(load.binning().bins(), bins);
    this.timestampColumn = load.timestampColumn();
    this.origin = (long) task << ROW_BITS;
    load.write().written().forEach(i -> vectors.put(schema.column(i).name(), row.vector(i)));
  }

  /**
   * Sets a column of the next row to a value of the class that {@link ColumnVector#getObject} names
   * for its type. An integer column takes any integer that it can hold.
   */
  public RowWriter set(String column, @Nullable Object value) {
    ColumnVector vector = vectors.get(column);
    if (vector == null) {
      throw Names.unknown("column of this job", column, vectors.keySet());
    }
    try {
      vector.setObject(0, value);
    } catch (ClassCastException | BadValueException e) {
      throw new CairnException(
          "column %s is %s, and cannot hold %s"
              .formatted(Names.quote(column), vector.type(), Names.quote(String.valueOf(value))),
          e);
    }
    return this;
  }

  /**
   * Writes the row, and begins another in which every column is NULL.
   *
   * @throws BadValueException if no table can hold the row; the writer is still usable
   */
  public void write() throws IOException {
    try {
      long timestamp =
          timestampColumn < 0 ? 0 : TimestampColumn.millis(row.vector(timestampColumn), 0);
      binner.add(encoder.encode(row, 0, timestamp, origin++));
    } finally {
      row.clear();
    }
  }

  void flush() throws IOException {
    binner.flush();
  }
}
