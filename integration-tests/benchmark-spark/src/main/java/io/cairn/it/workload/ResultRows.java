package io.cairn.it.workload;

import io.cairn.cli.demo.CallRecords;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Locale;
import java.util.NoSuchElementException;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Turns HBase results into Spark's internal rows as cheaply as can be: one row object is reused,
 * nothing is boxed, strings point into the cells, and columns are matched in one pass.
 */
final class ResultRows implements Iterator<InternalRow> {
  private enum Type {
    BOOLEAN,
    BYTE,
    INTEGER,
    LONG,
    DOUBLE,
    STRING
  }

  private final ResultScanner scanner;
  private final SpecificInternalRow row;
  private final byte[][] qualifiers;
  private final Type[] types;
  private final boolean hasKey;
  private boolean ready;
  private boolean closed;

  /** The schema has the key first, if at all, and its other columns in HBase's order. */
  ResultRows(ResultScanner scanner, StructType schema) {
    this.scanner = scanner;
    this.row = new SpecificInternalRow(schema);
    this.qualifiers = Bytes.toByteArrays(schema.fieldNames());
    this.types =
        Arrays.stream(schema.fields())
            .map(field -> Type.valueOf(field.dataType().typeName().toUpperCase(Locale.ROOT)))
            .toArray(Type[]::new);
    this.hasKey = schema.fieldNames()[0].equals(CallRecords.KEY);
  }

  @Override
  public boolean hasNext() {
    if (!ready && !closed) {
      try {
        Result result = scanner.next();
        if (result == null) {
          closed = true;
          scanner.close();
        } else {
          fill(result.rawCells());
          ready = true;
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return ready;
  }

  @Override
  public InternalRow next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    ready = false;
    return row;
  }

  /** A column of the current row as a Java value. */
  @Nullable Object value(int column) {
    Object value = row.values()[column].boxed();
    return value instanceof UTF8String text ? text.toString() : value;
  }

  private void fill(Cell[] cells) {
    if (hasKey) {
      Cell first = cells[0];
      row.update(
          0, UTF8String.fromBytes(first.getRowArray(), first.getRowOffset(), first.getRowLength()));
    }
    if (cells.length < types.length / 4) {
      fillSparse(cells);
      return;
    }
    int next = 0;
    for (int column = hasKey ? 1 : 0; column < types.length; column++) {
      int at = next;
      while (at < cells.length && !CellUtil.matchingQualifier(cells[at], qualifiers[column])) {
        at++;
      }
      if (at < cells.length) {
        set(column, cells[at]);
        next = at + 1;
      } else {
        row.setNullAt(column);
      }
    }
  }

  /** Where most columns are NULL, it is quicker to find each cell's column than the reverse. */
  private void fillSparse(Cell[] cells) {
    int first = hasKey ? 1 : 0;
    for (int column = first; column < types.length; column++) {
      row.setNullAt(column);
    }
    for (Cell cell : cells) {
      int low = first;
      for (int high = types.length - 1; low < high; ) {
        int middle = (low + high) >>> 1;
        if (CellUtil.compareQualifiers(cell, qualifiers[middle], 0, qualifiers[middle].length)
            > 0) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      if (CellUtil.matchingQualifier(cell, qualifiers[low])) {
        set(low, cell);
      }
    }
  }

  private void set(int column, Cell cell) {
    byte[] bytes = cell.getValueArray();
    int offset = cell.getValueOffset();
    switch (types[column]) {
      case BOOLEAN -> row.setBoolean(column, bytes[offset] != 0);
      case BYTE -> row.setByte(column, bytes[offset]);
      case INTEGER -> row.setInt(column, Bytes.toInt(bytes, offset));
      case LONG -> row.setLong(column, Bytes.toLong(bytes, offset));
      case DOUBLE -> row.setDouble(column, Bytes.toDouble(bytes, offset));
      case STRING -> row.update(column, UTF8String.fromBytes(bytes, offset, cell.getValueLength()));
    }
  }
}
