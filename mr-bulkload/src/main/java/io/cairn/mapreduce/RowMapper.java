package io.cairn.mapreduce;

import io.cairn.load.RowLoad;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * The mapper of a job that writes with {@link CairnOutputFormat}. Its rows reach the shuffle in
 * chunks, so it writes them to a {@link RowWriter} and not to the context.
 */
public abstract class RowMapper<K, V> extends Mapper<K, V, LongWritable, Writable> {
  /** Hadoop needs a subclass to have a constructor with no arguments. */
  protected RowMapper() {}

  /** Writes any number of rows for one record. */
  protected abstract void map(K key, V value, RowWriter rows)
      throws IOException, InterruptedException;

  @Override
  public final void run(Context context) throws IOException, InterruptedException {
    RowLoad load = CairnOutputFormat.load(context);
    int[] writers = load.binning().tasksOfBins();
    int task = context.getTaskAttemptID().getTaskID().getId();
    RowWriter rows = new RowWriter(load, task, ChunkShuffle.sender(bin -> writers[bin], context));
    setup(context);
    try {
      while (context.nextKeyValue()) {
        map(context.getCurrentKey(), context.getCurrentValue(), rows);
      }
    } finally {
      cleanup(context);
    }
    // Last, because cleanup may write rows too.
    rows.flush();
  }
}
