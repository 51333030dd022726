package io.cairn.mapreduce;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Runs one of the work's readers. */
final class ReadMapper extends Mapper<NullWritable, NullWritable, LongWritable, Chunk> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    ShareInputFormat.Split split = (ShareInputFormat.Split) context.getInputSplit();
    JobTask.run(
        context,
        done -> report(done, split, context),
        (work, task) -> work.read(split.share, ChunkShuffle.sender(work::writerOf, context), task));
  }

  private void report(double done, ShareInputFormat.Split split, Context context) {
    split.done = (float) done;
    try {
      context.nextKeyValue();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("the record reader does nothing that can fail", e);
    }
  }
}
