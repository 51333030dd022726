package io.cairn.plan;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Runs independent jobs: on this process's cores, or as the tasks of MapReduce or Spark. */
public interface Workers {
  /** All the cores of this process. */
  Workers THREADS = new ThreadWorkers(done -> {});

  /** It may be run several times, also at once, so each attempt writes under names of its own. */
  interface Job<R extends Serializable> extends Serializable {
    /** What it reads of a source, which tells where it is best run. */
    List<ScanSplit> splits();

    R run(Attempt attempt) throws IOException;
  }

  /** What one run of a job is given. */
  interface Attempt {
    Configuration conf();

    /** A folder on a local disk, for files that the job deletes itself. */
    default Path spillDirectory() throws IOException {
      return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** The job's share of the heap. */
    default long heapBytes() {
      return Runtime.getRuntime().maxMemory() / Runtime.getRuntime().availableProcessors();
    }

    /** To be called often: it shows that the job is alive, and throws if that is to stop. */
    default void proceed() throws IOException {
      if (Thread.interrupted()) {
        throw new InterruptedIOException("interrupted");
      }
    }

    /** The same from a long job that knows about how much of it is done, from 0 to 1. */
    default void proceed(double share) throws IOException {
      proceed();
    }
  }

  /** How many jobs should run at once on this many bytes. */
  int slots(double bytes);

  /**
   * The result of one attempt at each job, in the order of the jobs.
   *
   * @param scratch a folder that all workers can reach and the caller deletes
   */
  <R extends Serializable> List<R> run(
      List<? extends Job<R>> jobs, org.apache.hadoop.fs.Path scratch, Configuration conf)
      throws IOException;
}
