package io.cairn.mapreduce;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Runs one of the work's writers. */
final class WriteReducer extends Reducer<LongWritable, Chunk, NullWritable, NullWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    int index = context.getTaskAttemptID().getTaskID().getId();
    JobTask.run(
        context,
        done -> {},
        (work, task) -> ChunkShuffle.receive(context, work.writer(index, task)));
  }
}
