package io.cairn.mapreduce;

import io.cairn.load.MapOnlyWork;
import io.cairn.load.Scratch;
import io.cairn.load.Task;
import io.cairn.load.Work;
import io.cairn.plan.Locality;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.ThreadWorkers;
import io.cairn.plan.Workers;
import io.cairn.table.Job;
import io.cairn.write.RowBinner;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Runs each job as a map task of one MapReduce job, near the files that it reads. */
public final class MapReduceWorkers implements Workers {
  private static final String RESULTS = "results/";

  private final MapReduceEngine engine;

  /** {@code progress} hears how much of a run is done, from 0 to 1. */
  public MapReduceWorkers(Configuration conf, String name, DoubleConsumer progress) {
    this.engine = new MapReduceEngine(conf, name, progress);
  }

  /** The cluster that a configuration names, or else this process's cores. */
  public static Workers orThreads(Configuration conf, String name, DoubleConsumer progress) {
    return namesCluster(conf)
        ? new MapReduceWorkers(conf, name, progress)
        : new ThreadWorkers(progress);
  }

  /** Whether a configuration sends jobs to a cluster. */
  public static boolean namesCluster(Configuration conf) {
    return JobSite.of(conf) instanceof ClusterSite;
  }

  @Override
  public int slots(double bytes) {
    return engine.slots(bytes);
  }

  @Override
  @SuppressWarnings("unchecked") // What is read back is what a job of that type returned.
  public <R extends Serializable> List<R> run(
      List<? extends Job<R>> jobs, Path folder, Configuration conf) throws IOException {
    Scratch scratch = Scratch.at(new Path(folder, Scratch.uniqueName()), conf);
    List<ScanSplit> splits = jobs.stream().flatMap(job -> job.splits().stream()).toList();
    Locality locality = new Locality(splits, conf);
    List<Work.Share> shares = new ArrayList<>();
    for (Job<R> job : jobs) {
      long bytes = job.splits().stream().mapToLong(ScanSplit::bytes).sum();
      shares.add(new Work.Share(bytes, locality.hostsOf(job.splits())));
    }
    List<Path> inputs =
        splits.stream()
            .flatMap(split -> split.files().stream())
            .flatMap(file -> file.locations().stream())
            .map(path -> new Path(path, "/"))
            .distinct()
            .toList();
    engine.run(new Jobs(List.copyOf(jobs), inputs, shares), scratch);
    List<R> results = new ArrayList<>();
    for (int i = 0; i < jobs.size(); i++) {
      results.add((R) scratch.read(RESULTS + i, Serializable.class));
    }
    return results;
  }

  private record Jobs(List<Job<?>> jobs, List<Path> inputs, List<Share> shares)
      implements MapOnlyWork {
    @Override
    public void read(int share, RowBinner.Sink bins, Task task) throws IOException {
      task.scratch().post(RESULTS + share, jobs.get(share).run(new MapAttempt(task)));
    }
  }

  private record MapAttempt(Task task) implements Attempt {
    @Override
    public Configuration conf() {
      return task.conf();
    }

    @Override
    public java.nio.file.Path spillDirectory() throws IOException {
      return task.spillDirectory();
    }

    @Override
    public long heapBytes() {
      return namesCluster(conf()) ? Runtime.getRuntime().maxMemory() : Attempt.super.heapBytes();
    }

    @Override
    public void proceed() throws IOException {
      proceed(0);
    }

    @Override
    public void proceed(double share) throws IOException {
      Attempt.super.proceed();
      task.progress(Math.min(1, share));
    }
  }
}
