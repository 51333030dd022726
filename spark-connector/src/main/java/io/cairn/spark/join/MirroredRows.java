package io.cairn.spark.join;

import io.cairn.cell.Bisection;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.SortedKeys;
import io.cairn.mirror.MirrorSplit;
import io.cairn.spark.read.RowLimit;
import io.cairn.spark.read.SplitGroup;
import io.cairn.spark.read.SplitGroupReader;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Rows from a scan of the mirror, whose batches are searched for the keys. */
final class MirroredRows implements TableRows {
  private final SplitGroupReader scan;
  private final LookupMetrics metrics;
  private final KeyEncoder encoder;
  private final ByteBuilder probed = new ByteBuilder();
  private final ByteBuilder lastKey = new ByteBuilder();
  private int row;
  private boolean ended;

  MirroredRows(List<MirrorSplit> splits, LookupWork work) {
    SplitGroup all = new SplitGroup(List.copyOf(splits), RowLimit.NONE, List.of());
    this.scan = new SplitGroupReader(all, work.settings());
    this.metrics = work.metrics();
    this.encoder = new KeyEncoder(work.schema(), work.projection().positions()::indexOf);
  }

  @Override
  public void lookUp(SortedKeys keys) {}

  @Override
  public @Nullable InternalRow find(ByteView key) throws IOException {
    while (!ended && lastKey.view().compare(key) < 0) {
      nextBatch();
    }
    if (ended) {
      return null;
    }
    ColumnarBatch batch = scan.get();
    int found = Bisection.find(row, batch.numRows(), at -> key.compare(keyOf(batch.getRow(at))));
    row = found >= 0 ? found : ~found;
    return found >= 0 ? batch.getRow(found) : null;
  }

  private ByteView keyOf(InternalRow mirrored) {
    encoder.append(mirrored, probed.clear());
    return probed.view();
  }

  private void nextBatch() throws IOException {
    ended = !scan.next();
    row = 0;
    if (!ended) {
      encoder.append(scan.get().getRow(scan.get().numRows() - 1), lastKey.clear());
    }
  }

  @Override
  public void close() throws IOException {
    metrics.addAll(scan.currentMetricsValues());
    scan.close();
  }
}
