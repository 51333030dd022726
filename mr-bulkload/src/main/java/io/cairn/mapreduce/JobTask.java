package io.cairn.mapreduce;

import io.cairn.error.Failures;
import io.cairn.load.Scratch;
import io.cairn.load.Task;
import io.cairn.load.Work;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocalDirAllocator;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;

/** One attempt at a map or reduce task, as the work sees it. */
final class JobTask implements Task {
  private static final String SCRATCH = "cairn.job.scratch";
  private static final String WORK = "work";
  private static final String FAILURES = "failures";

  interface Body {
    void run(Work work, Task task) throws IOException, InterruptedException;
  }

  private final TaskAttemptContext context;
  private final Scratch scratch;
  private final DoubleConsumer progress;

  JobTask(TaskAttemptContext context, Scratch scratch, DoubleConsumer progress) {
    this.context = context;
    this.scratch = scratch;
    this.progress = progress;
  }

  /** Leaves the work where the job's tasks find it. */
  static void handOver(Work work, Scratch scratch, Configuration job) throws IOException {
    scratch.post(WORK, work);
    // As a URI, because the configuration would expand ${...} in a plain path.
    job.set(SCRATCH, scratch.root().toUri().toASCIIString());
  }

  static Work work(Configuration job) throws IOException {
    return scratch(job).read(WORK, Work.class);
  }

  private static Scratch scratch(Configuration job) throws IOException {
    return Scratch.at(new org.apache.hadoop.fs.Path(URI.create(job.get(SCRATCH))), job);
  }

  /**
   * Runs a task, and leaves the cause of a failure for the driver: the local runner only logs it.
   */
  static void run(TaskAttemptContext context, DoubleConsumer progress, Body body)
      throws IOException, InterruptedException {
    Scratch scratch = scratch(context.getConfiguration());
    try {
      body.run(scratch.read(WORK, Work.class), new JobTask(context, scratch, progress));
    } catch (IOException | RuntimeException | Error failure) {
      try {
        scratch.post(FAILURES + "/" + context.getTaskAttemptID(), Failures.describe(failure));
      } catch (IOException e) {
        failure.addSuppressed(e);
      }
      throw failure;
    }
  }

  static Optional<String> firstFailure(Scratch scratch, Predicate<TaskID> tasks)
      throws IOException {
    List<String> attempts =
        scratch.list(FAILURES).stream()
            .filter(name -> tasks.test(TaskAttemptID.forName(name).getTaskID()))
            .toList();
    return attempts.isEmpty()
        ? Optional.empty()
        : Optional.of(scratch.read(FAILURES + "/" + attempts.get(0), String.class));
  }

  @Override
  public Configuration conf() {
    return context.getConfiguration();
  }

  @Override
  public Scratch scratch() {
    return scratch;
  }

  @Override
  public Path spillDirectory() throws IOException {
    LocalDirAllocator disks = new LocalDirAllocator(MRConfig.LOCAL_DIR);
    return Path.of(disks.getLocalPathForWrite("cairn-sort", conf()).toUri().getPath());
  }

  @Override
  public void progress(double done) {
    context.progress();
    progress.accept(done);
  }

  @Override
  public void count(Counter counter, long amount) {
    context.getCounter("Cairn", counter.name()).increment(amount);
  }
}
