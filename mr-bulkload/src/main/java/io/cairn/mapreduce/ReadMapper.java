package io.cairn.mapreduce;

import io.cairn.load.Work;
import io.cairn.write.RowBinner;
import java.io.IOException;
import java.io.InterruptedIOException;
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
        (work, task) -> work.read(split.share, shuffle(work, context), task));
  }

  private void report(double done, ShareInputFormat.Split split, Context context) {
    split.done = (float) done;
    try {
      context.nextKeyValue();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("the record reader does nothing that can fail", e);
    }
  }

  private RowBinner.Sink shuffle(Work work, Context context) {
    LongWritable key = new LongWritable();
    Chunk chunk = new Chunk();
    return (bin, rows) -> {
      key.set(BinKeys.key(work.writerOf(bin), bin));
      chunk.rows().set(rows);
      try {
        context.write(key, chunk);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("the task was stopped");
      }
    };
  }
}
