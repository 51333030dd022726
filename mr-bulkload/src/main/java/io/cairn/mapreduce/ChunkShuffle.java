package io.cairn.mapreduce;

import io.cairn.error.Failures;
import io.cairn.load.Work;
import io.cairn.write.RowBinner;
import java.io.IOException;
import java.util.function.IntUnaryOperator;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.ReduceContext;

/**
 * Both ends of a shuffle of chunks. A key is a writer's number above a bin's, so that partitioning
 * needs no table.
 */
final class ChunkShuffle extends Partitioner<LongWritable, Chunk> {
  static void configure(Job job, int writers) {
    job.setMapOutputKeyClass(LongWritable.class);
    job.setMapOutputValueClass(Chunk.class);
    job.setPartitionerClass(ChunkShuffle.class);
    job.setNumReduceTasks(writers);
  }

  static RowBinner.Sink sender(
      IntUnaryOperator writerOfBin, MapContext<?, ?, LongWritable, ? super Chunk> context) {
    LongWritable key = new LongWritable();
    Chunk chunk = new Chunk();
    return (bin, rows) -> {
      long writer = writerOfBin.applyAsInt(bin);
      key.set((writer << Integer.SIZE) + ((long) bin - Integer.MIN_VALUE));
      chunk.rows().set(rows);
      try {
        context.write(key, chunk);
      } catch (InterruptedException e) {
        throw Failures.interrupted();
      }
    };
  }

  /** Gives a writer all of its chunks, and closes it. */
  static void receive(ReduceContext<LongWritable, Chunk, ?, ?> context, Work.Writer writer)
      throws IOException, InterruptedException {
    try (writer) {
      while (context.nextKeyValue()) {
        int bin = (int) context.getCurrentKey().get() + Integer.MIN_VALUE;
        writer.add(bin, context.getCurrentValue().rows());
      }
      writer.finish();
    }
  }

  @Override
  public int getPartition(LongWritable key, Chunk chunk, int writers) {
    return (int) (key.get() >>> Integer.SIZE);
  }
}
