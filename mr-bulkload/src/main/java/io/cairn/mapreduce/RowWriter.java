package io.cairn.mapreduce;

import io.cairn.error.Names;
import io.cairn.load.RowLoad;
import io.cairn.schema.BadValueException;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.JavaValues;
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

  private final Map<String, Integer> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Schema schema;
  private final ColumnBatch row;
  private final RowEncoder encoder;
  private final RowBinner binner;
  private final int timestampColumn;
  private long origin;

  RowWriter(RowLoad load, int task, RowBinner.Sink bins) {
    this.schema = load.write().schema();
    this.row = new ColumnBatch(schema.types(), 1);
    this.encoder = new RowEncoder(load.write());
    this.binner = new RowBinner(load.binning().bins(), bins);
    this.timestampColumn = load.timestampColumn();
    this.origin = (long) task << ROW_BITS;
    load.write().written().forEach(i -> positions.put(schema.column(i).name(), i));
  }

  /**
   * Sets a column of the next row to a value of the class that {@link ColumnVector#getObject} names
   * for its type. It also takes any that loses nothing, such as an Integer for a bigint.
   */
  public RowWriter set(String column, @Nullable Object value) {
    Integer position = positions.get(column);
    if (position == null) {
      throw Names.unknown("column of this job", column, positions.keySet());
    }
    JavaValues.set(schema.column(position), row.vector(position), value);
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
