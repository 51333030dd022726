package io.cairn.spark.join;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.SortedKeys;
import io.cairn.spark.engine.Io;
import io.cairn.write.PackedRow;
import io.cairn.write.RowSource;
import java.io.Closeable;
import java.io.IOException;
import java.util.NoSuchElementException;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.Predicate;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;

/**
 * One task's output of a lookup join. It takes the sorted probe rows a batch at a time, asks the
 * table for the batch's distinct keys, and walks along both. A row holds until the next.
 */
final class LookupRows extends AbstractIterator<InternalRow> implements Closeable {
  /** Enough that opening the files again for each batch costs next to nothing. */
  private static final int BATCH_BYTES = 4 << 20;

  private static final int NO_KEY = -1;

  private final RowSource sorted;
  private final LookupWork work;
  private final TableRows table;
  private final BasePredicate condition;
  private final UnsafeProjection matched;
  private final UnsafeProjection unmatched;
  private final UnsafeRow probe;
  private final JoinedRow pair = new JoinedRow();
  private final SpecificInternalRow number =
      new SpecificInternalRow(new StructType().add("number", DataTypes.LongType));
  private final JoinedRow numberedPair = new JoinedRow(pair, number);
  private final SortedKeys keys = new SortedKeys();
  private final ByteView key = new ByteView();

  /** For each probe row: i32 position among the keys, i32 length, Spark's bytes. */
  private final ByteBuilder batch = new ByteBuilder();

  private int position;

  /** Starts where Spark's own numbers for this task would. */
  private long firstKeyNumber = (long) TaskContext.getPartitionId() << 33;

  private @Nullable InternalRow next;

  LookupRows(RowSource sorted, TableRows table, LookupWork work) {
    this.sorted = sorted;
    this.work = work;
    this.table = table;
    this.condition = Predicate.create(work.condition());
    this.matched = UnsafeProjection.create(work.matched().toList());
    this.unmatched = UnsafeProjection.create(work.unmatched().toList());
    this.probe = new UnsafeRow(work.probeType().size());
    condition.initialize(TaskContext.getPartitionId());
  }

  @Override
  public boolean hasNext() {
    try {
      while (next == null && (position < batch.length() || fillBatch())) {
        next = joinRow();
      }
    } catch (IOException e) {
      throw Io.failure(e);
    }
    return next != null;
  }

  private boolean fillBatch() throws IOException {
    TaskContext.get().killTaskIfInterrupted();
    ByteString lastKey =
        keys.size() == 0 ? ByteString.EMPTY : keys.get(keys.size() - 1, key).copy();
    firstKeyNumber += keys.size();
    batch.clear();
    keys.clear();
    position = 0;
    for (PackedRow record; batch.length() < BATCH_BYTES && (record = sorted.next()) != null; ) {
      ByteView rowKey = record.key();
      if (!rowKey.isEmpty()) {
        keys.add(rowKey);
      }
      int length = record.bytes().end() - rowKey.end();
      batch.putInt(rowKey.isEmpty() ? NO_KEY : keys.size() - 1).putInt(length);
      batch.put(rowKey.array(), rowKey.end(), length);
    }
    if (keys.size() > 0 && keys.get(0, key).contentEquals(lastKey)) {
      firstKeyNumber--;
    }
    table.lookUp(keys);
    work.metrics().keys.add(keys.size());
    return !batch.isEmpty();
  }

  /** Null if the next probe row gives no output. */
  private @Nullable InternalRow joinRow() throws IOException {
    int keyPosition = Bytes.getInt(batch.array(), position);
    int length = Bytes.getInt(batch.array(), position + Integer.BYTES);
    position += 2 * Integer.BYTES;
    probe.pointTo(batch.array(), (long) Platform.BYTE_ARRAY_OFFSET + position, length);
    position += length;
    InternalRow found = keyPosition == NO_KEY ? null : table.find(keys.get(keyPosition, key));
    if (found != null) {
      pair.apply(probe, found);
      number.setLong(0, firstKeyNumber + keyPosition);
      InternalRow both = work.numbersRows() ? numberedPair : pair;
      if (condition.eval(both)) {
        return work.kind().keepsMatched ? matched.apply(both) : null;
      }
    }
    return work.kind().keepsUnmatched ? unmatched.apply(probe) : null;
  }

  @Override
  public InternalRow next() {
    InternalRow row = hasNext() ? next : null;
    if (row == null) {
      throw new NoSuchElementException();
    }
    next = null;
    work.metrics().outputRows.add(1);
    return row;
  }

  @Override
  public void close() throws IOException {
    table.close();
  }
}
