package io.cairn.plan;

import io.cairn.fs.Meter;
import io.cairn.fs.Parallel;
import io.cairn.table.Job;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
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
    Meter meter = new Meter(jobs.size(), progress);
    return Parallel.map(
        jobs,
        job -> {
          DoubleConsumer done = meter.piece(1);
          R result = job.run(new OnThread(conf, done));
          done.accept(1);
          return result;
        });
  }

  private record OnThread(Configuration conf, DoubleConsumer done) implements Attempt {
    @Override
    public void proceed(double share) throws IOException {
      proceed();
      done.accept(share);
    }
  }
}
