package io.cairn.upkeep;

import io.cairn.error.IoAction;
import io.cairn.plan.Workers;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Runs jobs in the caller's thread, and lets something happen before the first commit. */
final class Meanwhile implements Workers {

  private IoAction event;

  Meanwhile(IoAction event) {
    this.event = event;
  }

  @Override
  public int slots(double bytes) {
    return 1;
  }

  @Override
  public <R extends Serializable> List<R> run(
      List<? extends Job<R>> jobs, Path scratch, Configuration conf) throws IOException {
    List<R> results = new ArrayList<>();
    for (Job<R> job : jobs) {
      results.add(job.run(() -> conf));
    }
    IoAction once = event;
    event = () -> {};
    once.run();
    return results;
  }
}
