package io.cairn.spark;

import static java.util.Objects.requireNonNull;

import io.cairn.plan.BatchReader;
import io.cairn.plan.ScanSplit;
import io.cairn.schema.ColumnBatch;
import java.io.IOException;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Reads the splits of a task one after another. A batch holds until the next is asked for. */
final class SplitGroupReader implements PartitionReader<ColumnarBatch> {
  record Factory(HadoopSettings settings) implements PartitionReaderFactory {
    @Override
    public boolean supportColumnarReads(InputPartition partition) {
      return true;
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
      return new SplitGroupReader((SplitGroup) partition, settings.toConfiguration());
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition partition) {
      throw new UnsupportedOperationException("every scan is columnar");
    }
  }

  /** A split's reader, and Spark's view of its batch. */
  private record Open(BatchReader reader, ColumnarBatch view) {
    static Open of(BatchReader reader) {
      ColumnBatch batch = reader.batch();
      return new Open(
          reader,
          new ColumnarBatch(
              IntStream.range(0, batch.columnCount())
                  .mapToObj(column -> new SparkVector(batch.vector(column)))
                  .toArray(SparkVector[]::new)));
    }

    boolean next() throws IOException {
      boolean more = reader.next();
      view.setNumRows(reader.batch().size());
      for (int column = 0; column < view.numCols(); column++) {
        ((SparkVector) view.column(column)).refilled(view.numRows());
      }
      return more;
    }
  }

  private final Iterator<ScanSplit> splits;
  private final Configuration conf;
  private @Nullable Open open;

  private SplitGroupReader(SplitGroup group, Configuration conf) {
    this.splits = group.splits().iterator();
    this.conf = conf;
  }

  @Override
  public boolean next() throws IOException {
    while (open == null || !open.next()) {
      close();
      if (!splits.hasNext()) {
        return false;
      }
      open = Open.of(splits.next().openBatches(conf));
    }
    return true;
  }

  @Override
  public ColumnarBatch get() {
    return requireNonNull(open).view();
  }

  @Override
  public void close() throws IOException {
    Open closing = open;
    open = null;
    if (closing != null) {
      closing.reader().close();
    }
  }
}
