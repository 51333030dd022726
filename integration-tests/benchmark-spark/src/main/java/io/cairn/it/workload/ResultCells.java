package io.cairn.it.workload;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.types.StructType;

/** Turns each cell of HBase's results into Spark's row. The cells of a row share its key. */
final class ResultCells implements Iterator<InternalRow> {
  static final StructType COLUMNS =
      StructType.fromDDL("`row` binary, qualifier binary, `timestamp` bigint, value binary");

  private final ResultScanner scanner;
  private final SpecificInternalRow row = new SpecificInternalRow(COLUMNS);
  private Cell[] cells = {};
  private int next;
  private boolean closed;

  ResultCells(ResultScanner scanner) {
    this.scanner = scanner;
  }

  @Override
  public boolean hasNext() {
    if (next == cells.length && !closed) {
      try {
        Result result = scanner.next();
        closed = result == null;
        if (result == null) {
          scanner.close();
        } else {
          row.update(0, result.getRow());
          cells = result.rawCells();
          next = 0;
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return !closed;
  }

  @Override
  public InternalRow next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    Cell cell = cells[next++];
    row.update(1, CellUtil.cloneQualifier(cell));
    row.setLong(2, cell.getTimestamp());
    row.update(3, CellUtil.cloneValue(cell));
    return row;
  }
}
