package io.cairn.spark.read;

import static java.util.Objects.requireNonNull;

import io.cairn.hfile.ReadCounts;
import io.cairn.mirror.MirrorSplit;
import io.cairn.plan.BatchReader;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Split;
import io.cairn.schema.ColumnBatch;
import io.cairn.spark.engine.HadoopSettings;
import io.cairn.spark.vector.Batches;
import io.cairn.spark.vector.MirrorBatches;
import io.cairn.spark.vector.SparkVector;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Reads the splits of a task one after another. A batch holds until the next is asked for. */
public final class SplitGroupReader implements PartitionReader<ColumnarBatch> {
  record Factory(HadoopSettings settings) implements PartitionReaderFactory {
    @Override
    public boolean supportColumnarReads(InputPartition partition) {
      return true;
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
      return new SplitGroupReader((SplitGroup) partition, settings);
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition partition) {
      throw new UnsupportedOperationException("every scan is columnar");
    }
  }

  /** A split's reader, and Spark's view of its batch. */
  public record Open(BatchReader reader, @Override ColumnarBatch view) implements Batches {
    public static Open of(BatchReader reader) {
      ColumnBatch batch = reader.batch();
      return new Open(
          reader,
          new ColumnarBatch(
              IntStream.range(0, batch.columnCount())
                  .mapToObj(column -> new SparkVector(batch.vector(column)))
                  .toArray(SparkVector[]::new)));
    }

    @Override
    public boolean next(long mostRows) throws IOException {
      boolean more = reader.next(mostRows);
      view.setNumRows(reader.batch().size());
      for (int column = 0; column < view.numCols(); column++) {
        ((SparkVector) view.column(column)).refilled(view.numRows());
      }
      return more;
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }

  private static final int PIECES = 256;
  private static final long SMALLEST_PIECE = 256 << 10;

  private final Deque<Split> splits;
  private final Deque<ScanSplit> pieces = new ArrayDeque<>();
  private final boolean fromEnd;
  private final Configuration conf;
  private final ReadCounts counts = new ReadCounts();
  private final MirrorBatches.Counts mirrorCounts = new MirrorBatches.Counts();
  private long rowsLeft;
  private @Nullable Batches open;

  public SplitGroupReader(SplitGroup group, HadoopSettings settings) {
    this.splits = new ArrayDeque<>(group.splits());
    this.fromEnd = group.limit().fromEnd();
    this.rowsLeft = group.limit().rows();
    this.conf = settings.toConfiguration();
  }

  @Override
  public boolean next() throws IOException {
    while (open == null
        || !(fromEnd ? open.next(Long.MAX_VALUE) : rowsLeft > 0 && open.next(rowsLeft))) {
      close();
      Split split = rowsLeft <= 0 ? null : fromEnd ? lastPiece() : splits.pollFirst();
      if (split == null) {
        return false;
      }
      open =
          split instanceof MirrorSplit mirrored
              ? new MirrorBatches(mirrored, conf, counts, mirrorCounts)
              : Open.of(((ScanSplit) split).openBatches(conf, counts));
    }
    rowsLeft -= open.view().numRows();
    return true;
  }

  /** Files are read only forward, so the last rows come from small pieces, each read whole. */
  private @Nullable ScanSplit lastPiece() throws IOException {
    while (pieces.isEmpty() && !splits.isEmpty()) {
      ScanSplit last = (ScanSplit) splits.removeLast();
      pieces.addAll(last.cut(conf, Math.max(SMALLEST_PIECE, last.bytes() / PIECES)));
    }
    return pieces.pollLast();
  }

  @Override
  public CustomTaskMetric[] currentMetricsValues() {
    return ScanMetric.ofTask(counts, mirrorCounts);
  }

  @Override
  public ColumnarBatch get() {
    return requireNonNull(open).view();
  }

  @Override
  public void close() throws IOException {
    Batches closing = open;
    open = null;
    if (closing != null) {
      closing.close();
    }
  }
}
