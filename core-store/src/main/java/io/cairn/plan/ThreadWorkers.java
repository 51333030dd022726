package io.cairn.plan;

import io.cairn.fs.Parallel;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Runs jobs on all the cores of this process.
 *
 * @param progress hears how much of a run is done, from 0 to 1, on one thread at a time
 */
public record ThreadWorkers(DoubleConsumer progress) implements Workers {
  @Override
  public int slots(double bytes) {
    return Runtime.getRuntime().availableProcessors();
  }

  @Override
  public <R extends Serializable> List<R> run(
      List<? extends Job<R>> jobs, Path scratch, Configuration conf) throws IOException {
    AtomicInteger done = new AtomicInteger();
    return Parallel.map(
        jobs,
        job -> {
          R result = job.run(() -> conf);
          synchronized (done) {
            progress.accept((double) done.incrementAndGet() / jobs.size());
          }
          return result;
        });
  }
}
