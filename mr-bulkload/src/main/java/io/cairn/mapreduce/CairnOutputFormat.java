package io.cairn.mapreduce;

import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.load.RowLoad;
import io.cairn.load.RowOptions;
import io.cairn.load.Scratch;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.jspecify.annotations.Nullable;

/** Adds the rows of a {@link RowMapper} to a table, in one commit when the job succeeds. */
public final class CairnOutputFormat extends OutputFormat<NullWritable, NullWritable> {
  private static final String LOAD = "cairn.output.load";
  private static final int MOST_DEFAULT_REDUCERS = 1000;

  /** For Hadoop. A job calls {@link #configure}. */
  public CairnOutputFormat() {}

  /** {@link #configure(Job, String, List, RowOptions)} with the table's own options. */
  public static void configure(Job job, String table, List<String> columns) throws IOException {
    configure(job, table, columns, null);
  }

  /**
   * Sets the job's output format, map output, partitioner and reducers. There is a reducer for each
   * region, or fewer if the job has set their number to more than one.
   *
   * @param columns those that the job writes, the key's among them
   */
  public static void configure(
      Job job, String table, List<String> columns, @Nullable RowOptions options)
      throws IOException {
    Configuration conf = job.getConfiguration();
    int reducers = job.getNumReduceTasks() > 1 ? job.getNumReduceTasks() : MOST_DEFAULT_REDUCERS;
    RowLoad load = RowLoad.plan(FileSystems.qualify(table, conf), columns, options, reducers, conf);
    JobValues.set(conf, LOAD, load);
    ChunkShuffle.configure(job, load.binning().taskCount());
    job.setReducerClass(FileReducer.class);
    job.setOutputFormatClass(CairnOutputFormat.class);
  }

  static RowLoad load(JobContext job) throws IOException {
    return JobValues.get(job.getConfiguration(), LOAD, RowLoad.class)
        .orElseThrow(() -> new UsageException("call CairnOutputFormat.configure first"));
  }

  @Override
  public void checkOutputSpecs(JobContext job) throws IOException {
    RowLoad load = load(job);
    if (job.getNumReduceTasks() != load.binning().taskCount()) {
      throw new UsageException("set the number of reducers before CairnOutputFormat.configure");
    }
    TokenCache.obtainTokensForNamenodes(
        job.getCredentials(), new Path[] {load.table()}, job.getConfiguration());
  }

  @Override
  public RecordWriter<NullWritable, NullWritable> getRecordWriter(TaskAttemptContext context) {
    return new NullOutputFormat<NullWritable, NullWritable>().getRecordWriter(context);
  }

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext context) {
    return new Committer();
  }

  /** It writes the files itself: a record writer is closed in the same way when its task fails. */
  static final class FileReducer extends Reducer<LongWritable, Chunk, NullWritable, NullWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      RowLoad load = load(context);
      Scratch scratch = Scratch.at(load.scratch(), context.getConfiguration());
      int index = context.getTaskAttemptID().getTaskID().getId();
      ChunkShuffle.receive(context, load.writer(index, new JobTask(context, scratch, done -> {})));
    }
  }

  /** Tasks have nothing to commit: a writer posts its list of files as its last step. */
  private static final class Committer extends OutputCommitter {
    @Override
    public void setupJob(JobContext job) {}

    @Override
    public void commitJob(JobContext job) throws IOException {
      load(job).commit(job.getConfiguration());
    }

    @Override
    public void abortJob(JobContext job, JobStatus.State state) throws IOException {
      load(job).abort(job.getConfiguration());
    }

    @Override
    public void setupTask(TaskAttemptContext task) {}

    @Override
    public boolean needsTaskCommit(TaskAttemptContext task) {
      return false;
    }

    @Override
    public void commitTask(TaskAttemptContext task) {}

    @Override
    public void abortTask(TaskAttemptContext task) {}
  }
}
