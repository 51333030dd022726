package io.cairn.mapreduce;

import io.cairn.hfile.ReadCounts;
import io.cairn.plan.BatchReader;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** A split's batches, one row after another. */
final class RowReader extends RecordReader<NullWritable, Row> {
  private final ReadCounts counts = new ReadCounts();
  private final long length;
  private final BatchReader batches;
  private final Row row;
  private int next;

  RowReader(RowSplit split, Configuration conf) {
    this.length = split.getLength();
    this.batches = split.contents().scan().openBatches(conf, counts);
    this.row = new Row(split.contents().projection().columns(), batches.batch());
  }

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context) {}

  @Override
  public boolean nextKeyValue() throws IOException {
    if (next == batches.batch().size()) {
      next = 0;
      if (!batches.next()) {
        return false;
      }
    }
    row.moveTo(next++);
    return true;
  }

  @Override
  public NullWritable getCurrentKey() {
    return NullWritable.get();
  }

  @Override
  public Row getCurrentValue() {
    return row;
  }

  @Override
  public float getProgress() {
    return Math.min(1, (float) counts.bytes() / (float) Math.max(1, length));
  }

  @Override
  public void close() throws IOException {
    batches.close();
  }
}
