package io.cairn.spark.join;

import io.cairn.cell.ByteBuilder;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.RowKey;
import io.cairn.schema.Schema;
import io.cairn.spark.engine.SparkValues;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;

/** Makes row keys of Spark's values. */
final class KeyEncoder {
  private final RowKey key;
  private final int[] columns;
  private final int[] ordinals;
  private final ColumnBatch values;

  /**
   * @param ordinals tells where Spark's rows have the column at a position of the schema
   */
  KeyEncoder(Schema schema, IntUnaryOperator ordinals) {
    this.key = schema.key();
    this.columns = key.columns().stream().mapToInt(column -> column).toArray();
    this.ordinals = IntStream.of(columns).map(ordinals).toArray();
    this.values = new ColumnBatch(schema.types(), 1);
  }

  /**
   * Appends the key of a row that has no NULL in it.
   *
   * @throws BadValueException if no row can have this key
   */
  void append(InternalRow row, ByteBuilder out) {
    for (int i = 0; i < columns.length; i++) {
      values.vector(columns[i]).clear();
      SparkValues.set(row, ordinals[i], values.vector(columns[i]), 0);
    }
    key.encode(values, 0, out);
  }
}
