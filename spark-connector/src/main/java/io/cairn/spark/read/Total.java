package io.cairn.spark.read;

import io.cairn.cell.Bytes;
import io.cairn.plan.BatchReader;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Vectors;
import io.cairn.spark.vector.SparkVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A measure of the batches that one task has read so far. Each batch takes one tight loop. */
final class Total {
  private final Measure measure;

  /** Its one row is NULL until there is a value, except for a count. */
  private final ColumnVector result;

  private @Nullable ColumnVector lengths;
  private boolean overflowed;

  /**
   * @param known the rows that a count starts from
   */
  Total(Measure measure, long known) {
    this.measure = measure;
    this.result = new ColumnVector(measure.resultType(), 1);
    if (measure.function() == Measure.Function.COUNT
        || measure.function() == Measure.Function.COUNT_IF) {
      result.setLong(0, known);
    }
  }

  /** In Spark's internal form. A sum of integers has wrapped around if it {@link #overflowed}. */
  @Nullable Object value() {
    ColumnarBatch view = new ColumnarBatch(new SparkVector[] {new SparkVector(result)}, 1);
    return view.getRow(0).copy().get(0, view.column(0).dataType());
  }

  boolean overflowed() {
    return overflowed;
  }

  void count(long rows) {
    result.setLong(0, result.getLong(0) + rows);
  }

  void add(ColumnVector column, int rows) {
    ColumnVector values = measure.ofLength() ? lengthsOf(column, rows) : column;
    int present = rows - values.nullCount(rows);
    if (present == 0) {
      return;
    }
    switch (measure.function()) {
      case COUNT -> count(present);
      case COUNT_IF -> addIntegers(values, rows);
      case SUM -> {
        if (values.type().isFloatingPoint()) {
          addFractions(values, rows);
        } else {
          addIntegers(values, rows);
        }
      }
      case MIN -> keepExtreme(values, rows, -1);
      case MAX -> keepExtreme(values, rows, 1);
    }
  }

  private void addIntegers(ColumnVector values, int rows) {
    long sum = result.getLong(0);
    long overflows = 0;
    for (int row = 0; row < rows; row++) {
      // No branch, for NULLs come at random.
      long value = values.getLong(row) * (values.isNull(row) ? 0 : 1);
      long next = sum + value;
      overflows |= (sum ^ next) & (value ^ next);
      sum = next;
    }
    overflowed |= overflows < 0;
    result.setLong(0, sum);
  }

  /** In the order of the rows, so that the sum is rounded just as Spark's would be. */
  private void addFractions(ColumnVector values, int rows) {
    boolean floats = values.type().kind() == ColumnType.Kind.FLOAT;
    double sum = result.getDouble(0);
    for (int row = 0; row < rows; row++) {
      if (!values.isNull(row)) {
        sum += floats ? values.getFloat(row) : values.getDouble(row);
      }
    }
    result.setDouble(0, sum);
  }

  /** Of equal values, such as 0.0 and -0.0, the first stays. */
  private void keepExtreme(ColumnVector values, int rows, int sign) {
    for (int row = 0; row < rows; row++) {
      if (values.isNull(row)
          || !(result.isNull(0) || sign * Vectors.compare(values, row, result, 0) > 0)) {
        continue;
      }
      if (values.type().isLongBacked()) {
        result.setLong(0, values.getLong(row));
      } else {
        result.clear();
        result.setBytes(0, values.getBytes(row));
      }
    }
  }

  private ColumnVector lengthsOf(ColumnVector strings, int rows) {
    if (lengths == null) {
      lengths = new ColumnVector(ColumnType.INT, BatchReader.capacityFor(1));
    }
    ColumnVector into = lengths;
    into.clear();
    byte[] data = strings.data();
    boolean allAscii = Bytes.isAscii(data, 0, strings.dataLength());
    for (int row = 0; row < rows; row++) {
      if (!strings.isNull(row)) {
        int length = strings.length(row);
        into.setLong(
            row,
            allAscii ? length : UTF8String.fromBytes(data, strings.offset(row), length).numChars());
      }
    }
    return into;
  }
}
