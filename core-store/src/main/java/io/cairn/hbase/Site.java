package io.cairn.hbase;

import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Workers;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Where the jobs of one export run. */
record Site(Workers workers, Path scratch, Configuration conf) {
  int slots(ScanPlan plan) {
    return workers.slots((double) plan.bytes());
  }

  List<ScanSplit> splits(ScanPlan plan) throws IOException {
    return plan.splits(conf, slots(plan));
  }

  <R extends Serializable> List<R> run(List<? extends Workers.Job<R>> jobs) throws IOException {
    return workers.run(jobs, scratch, conf);
  }
}
