package io.cairn.mapreduce;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.Merger;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapred.SpillRecord;
import org.apache.hadoop.mapred.TaskStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;

/**
 * The shuffle of a local job: it merges the map outputs where they lie. Hadoop's own first copies
 * them, which on one machine only doubles the writing and the space.
 */
final class InPlaceShuffle implements ShuffleConsumerPlugin<LongWritable, Chunk> {
  @SuppressWarnings("unchecked") // Hadoop's comparators are raw types.
  private static final RawComparator<LongWritable> ORDER =
      WritableComparator.get(LongWritable.class);

  private @Nullable Context<LongWritable, Chunk> task;

  @Override
  public void init(Context<LongWritable, Chunk> context) {
    task = context;
  }

  @Override
  public RawKeyValueIterator run() throws IOException {
    Context<LongWritable, Chunk> context = Objects.requireNonNull(task);
    JobConf job = context.getJobConf();
    List<Merger.Segment<LongWritable, Chunk>> segments = new ArrayList<>();
    for (MapOutputFile output : context.getLocalMapFiles().values()) {
      Path file = output.getOutputFile();
      IndexRecord part =
          new SpillRecord(file.suffix(".index"), job)
              .getIndex(context.getReduceId().getTaskID().getId());
      segments.add(
          new Merger.Segment<>(
              job,
              context.getLocalFS(),
              file,
              part.startOffset,
              part.partLength,
              context.getCodec(),
              /* preserve= */ true));
    }
    context.getCopyPhase().complete();
    context.getStatus().setPhase(TaskStatus.Phase.SORT);
    return Merger.merge(
        job,
        context.getLocalFS(),
        LongWritable.class,
        Chunk.class,
        context.getCodec(),
        segments,
        job.getInt(MRJobConfig.IO_SORT_FACTOR, MRJobConfig.DEFAULT_IO_SORT_FACTOR),
        new Path(context.getReduceId().toString()),
        ORDER,
        context.getReporter(),
        /* sortSegments= */ false,
        context.getSpilledRecordsCounter(),
        null,
        context.getMergePhase(),
        TaskType.REDUCE);
  }

  @Override
  public void close() {}
}
