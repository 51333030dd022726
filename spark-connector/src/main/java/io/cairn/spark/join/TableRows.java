package io.cairn.spark.join;

import io.cairn.cell.ByteView;
import io.cairn.cell.SortedKeys;
import java.io.Closeable;
import java.io.IOException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** The table's side of a lookup join in one task, which asks for keys in ascending order. */
interface TableRows extends Closeable {
  /** Begins a batch. The keys must not change until the next. */
  void lookUp(SortedKeys keys) throws IOException;

  /** The row with a key of the batch, if there is one. It holds until the next call. */
  @Nullable InternalRow find(ByteView key) throws IOException;
}
