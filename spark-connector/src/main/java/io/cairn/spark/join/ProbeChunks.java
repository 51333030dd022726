package io.cairn.spark.join;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.SplitPoints;
import io.cairn.schema.BadValueException;
import io.cairn.spark.engine.Io;
import io.cairn.spark.engine.TaskMemory;
import io.cairn.write.RecordPacker;
import io.cairn.write.RowBinner;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;
import scala.Tuple2;

/**
 * The rows of a lookup join's probe as a task feeds them to the shuffle: in chunks, each for one
 * range of keys. A record has the row key to look up, and Spark's row as its payload. The key is
 * empty if no row can have it.
 */
final class ProbeChunks implements Iterator<Tuple2<Integer, byte[]>> {
  private final Iterator<InternalRow> rows;
  private final LookupWork work;
  private final KeyEncoder key;
  private final UnsafeProjection keyValues;
  private final UnsafeProjection toUnsafe;

  private final RecordPacker packer = new RecordPacker();
  private final RowBinner binner;
  private final Queue<Tuple2<Integer, byte[]>> ready = new ArrayDeque<>();
  private boolean flushed;

  ProbeChunks(Iterator<InternalRow> rows, SplitPoints bins, LookupWork work) {
    this.rows = rows;
    this.work = work;
    this.key = new KeyEncoder(work.schema(), work.schema().key().columns()::indexOf);
    this.keyValues = UnsafeProjection.create(work.keys().toList());
    this.toUnsafe = UnsafeProjection.create(work.probeType());

    // The last chunks are all copied at once.
    int wanted = (int) Math.min(RowBinner.ALL_CHUNKS, bins.rangeCount() * (128L << 10));
    this.binner =
        new RowBinner(
            bins,
            TaskMemory.reserve(wanted) / 2,
            (bin, chunk) -> ready.add(new Tuple2<>(bin, chunk.toByteArray())));
  }

  @Override
  public boolean hasNext() {
    Io.run(this::fill);
    return !ready.isEmpty();
  }

  private void fill() throws IOException {
    while (ready.isEmpty() && !flushed) {
      if (rows.hasNext()) {
        add(rows.next());
      } else {
        binner.flush();
        flushed = true;
      }
    }
  }

  private void add(InternalRow row) throws IOException {
    if (!appendKey(keyValues.apply(row), packer.startKey())) {
      if (!work.kind().keepsUnmatched) {
        return;
      }
      packer.startKey();
    }
    UnsafeRow whole = row instanceof UnsafeRow unsafe ? unsafe : toUnsafe.apply(row);
    ByteBuilder payload = packer.endKey();
    whole.writeToMemory(
        payload.reserve(whole.getSizeInBytes()),
        (long) Platform.BYTE_ARRAY_OFFSET + payload.length());
    payload.setLength(payload.length() + whole.getSizeInBytes());
    binner.add(packer.finish());
    work.metrics().probeRows.add(1);
  }

  private boolean appendKey(UnsafeRow given, ByteBuilder out) {
    if (given.anyNull()) {
      return false;
    }
    try {
      key.append(given, out);
      return true;
    } catch (BadValueException noRowHasIt) {
      return false;
    }
  }

  @Override
  public Tuple2<Integer, byte[]> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return ready.remove();
  }
}
