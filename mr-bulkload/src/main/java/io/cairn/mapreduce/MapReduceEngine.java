package io.cairn.mapreduce;

import io.cairn.error.CairnException;
import io.cairn.error.Failures;
import io.cairn.error.Names;
import io.cairn.load.Engine;
import io.cairn.load.Scratch;
import io.cairn.load.Work;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;

/**
 * Runs work as a MapReduce job: a map task for each share, a reduce task for each writer, and one
 * shuffle record for each chunk. It runs in this process unless the configuration names a cluster.
 */
public final class MapReduceEngine implements Engine {
  private final Configuration conf;
  private final String name;
  private final DoubleConsumer progress;
  private final JobSite site;

  /** {@code progress} hears how much of a run is done, from 0 to 1. */
  public MapReduceEngine(Configuration conf, String name, DoubleConsumer progress) {
    this.conf = conf;
    this.name = name;
    this.progress = progress;
    this.site = JobSite.of(conf);
  }

  @Override
  public int slots(double bytes) {
    return site.slots(bytes);
  }

  @Override
  public long shareBytes() {
    return site.shareBytes();
  }

  @Override
  public void run(Work work, Scratch scratch) throws IOException {
    if (work.shares().isEmpty()) {
      return;
    }
    try (Job job = Job.getInstance(conf);
        JobSite.Lease unused = site.prepare(job, work)) {
      if (job.getJobName().isEmpty()) {
        job.setJobName(Names.printable(name));
      }
      JobTask.handOver(work, scratch, job.getConfiguration());
      job.setInputFormatClass(ShareInputFormat.class);
      job.setMapperClass(ReadMapper.class);
      ChunkShuffle.configure(job, work.writerCount());
      job.setReducerClass(WriteReducer.class);

      job.setOutputFormatClass(NullOutputFormat.class);
      List<Path> paths = new ArrayList<>(work.inputs());
      paths.add(scratch.root());
      TokenCache.obtainTokensForNamenodes(
          job.getCredentials(), paths.toArray(Path[]::new), job.getConfiguration());
      job.submit();
      await(job, scratch);
    } catch (InterruptedException e) {
      throw Failures.interrupted();
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  private void await(Job job, Scratch scratch) throws IOException, InterruptedException {
    // Every look at the status is a remote call, and the last may need the history server.
    JobStatus status = job.getStatus();
    try {
      for (; !status.isJobComplete(); status = job.getStatus()) {
        site.done(job, status.getMapProgress(), status.getReduceProgress()).ifPresent(progress);
        Thread.sleep(site.pollMillis());
      }
    } catch (InterruptedException e) {
      job.killJob();
      throw e;
    }
    if (status.getState() != JobStatus.State.SUCCEEDED) {
      throw failure(status, scratch);
    }
    progress.accept(1);
  }

  private CairnException failure(JobStatus status, Scratch scratch) throws IOException {
    return new CairnException(
        JobTask.firstFailure(scratch, task -> site.blames(status, task))
            .orElseGet(() -> site.explainFailure(status)));
  }
}
