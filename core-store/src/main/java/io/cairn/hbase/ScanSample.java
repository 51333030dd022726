package io.cairn.hbase;

import io.cairn.cell.CellCursor;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Workers;
import io.cairn.write.KeySample;
import io.cairn.write.KeySampler;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Samples the keys of a split. */
record ScanSample(ScanSplit split, Keys keys, int size) implements Workers.Job<ScanSample.Taken> {
  private static final int KEYS_IN_ALL = 1 << 18;
  private static final int FEWEST_KEYS = 16;

  /** Offers the keys of a split's rows. */
  interface Keys extends Serializable {
    void offer(ScanSplit split, KeySampler sampler, Workers.Attempt attempt) throws IOException;
  }

  record Taken(List<KeySample.Entry> entries) implements Serializable {}

  /** Goes through all of a scan. */
  static KeySample of(ScanPlan plan, Keys keys, Site site) throws IOException {
    List<ScanSplit> splits = site.splits(plan);
    int size = Math.max(FEWEST_KEYS, KEYS_IN_ALL / Math.max(1, splits.size()));
    List<Taken> taken =
        site.run(splits.stream().map(split -> new ScanSample(split, keys, size)).toList());
    return new KeySample(taken.stream().flatMap(part -> part.entries().stream()).toList(), 0);
  }

  static void offerRows(ScanSplit split, KeySampler sampler, Workers.Attempt attempt)
      throws IOException {
    attempt.proceed();
    try (CellCursor cells = split.openCells(attempt.conf())) {
      while (cells.next()) {
        if (cells.startsRow()) {
          sampler.offer(cells.cell().row());
        }
      }
    }
  }

  @Override
  public List<ScanSplit> splits() {
    return List.of(split);
  }

  @Override
  public Taken run(Workers.Attempt attempt) throws IOException {
    KeySampler sampler = new KeySampler(size);
    keys.offer(split, sampler, attempt);
    return new Taken(sampler.entries());
  }
}
