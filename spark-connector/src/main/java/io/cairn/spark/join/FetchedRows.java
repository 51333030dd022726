package io.cairn.spark.join;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.SortedKeys;
import io.cairn.hfile.ReadCounts;
import io.cairn.plan.BatchReader;
import io.cairn.plan.ScanSplit;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.RowKey;
import io.cairn.spark.read.ScanMetric;
import io.cairn.spark.read.SplitGroupReader;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Rows from HFiles, which are asked for one batch of keys after another. */
final class FetchedRows implements TableRows {
  private final ScanSplit split;
  private final LookupWork work;
  private final RowKey rowKey;
  private final Configuration conf;
  private final ReadCounts counts = new ReadCounts();
  private final ByteBuilder currentKey = new ByteBuilder();
  private @Nullable Found found;
  private int row;

  /** The rows of a batch of keys, with their vectors by schema position. */
  private record Found(SplitGroupReader.Open rows, ColumnBatch columns) {}

  FetchedRows(ScanSplit split, LookupWork work) {
    this.split = split;
    this.work = work;
    this.rowKey = work.schema().key();
    this.conf = work.settings().toConfiguration();
  }

  @Override
  public void lookUp(SortedKeys keys) throws IOException {
    closeReader();
    if (keys.size() > 0) {
      BatchReader reader = split.openBatches(keys, conf, counts);
      ColumnBatch columns = reader.batch().spread(work.projection().positions());
      found = new Found(SplitGroupReader.Open.of(reader), columns);
      currentKey.clear();
      row = -1;
    }
  }

  @Override
  public @Nullable InternalRow find(ByteView key) throws IOException {
    while (found != null) {
      int order = currentKey.view().compare(key);
      if (order >= 0) {
        return order == 0 ? found.rows().view().getRow(row) : null;
      }
      advance(found);
    }
    return null;
  }

  private void advance(Found batch) throws IOException {
    if (++row == batch.rows().view().numRows()) {
      row = 0;
      if (!batch.rows().next(Long.MAX_VALUE)) {
        closeReader();
        return;
      }
    }
    rowKey.encode(batch.columns(), row, currentKey.clear());
  }

  private void closeReader() throws IOException {
    Found closing = found;
    found = null;
    if (closing != null) {
      closing.rows().reader().close();
    }
  }

  @Override
  public void close() throws IOException {
    work.metrics().addAll(ScanMetric.ofTask(counts));
    closeReader();
  }
}
