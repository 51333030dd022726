package io.cairn.upkeep;

import io.cairn.plan.Workers;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Runs compactions in the caller's thread, and lets something happen before the first commit. */
final class Meanwhile implements Workers {
  interface Event {
    void happen() throws IOException;
  }

  private Event event;

  Meanwhile(Event event) {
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
    Event once = event;
    event = () -> {};
    once.happen();
    return results;
  }
}
