package io.cairn.spark.vector;

import java.io.Closeable;
import java.io.IOException;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** The rows of one split, in key order, as Spark's batches. */
public interface Batches extends Closeable {
  /** Moves to a batch of at least one row and at most this many; false at the end. */
  boolean next(long mostRows) throws IOException;

  /** The current batch, which holds until the next move. */
  ColumnarBatch view();
}
