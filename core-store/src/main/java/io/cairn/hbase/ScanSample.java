package io.cairn.hbase;

import io.cairn.cell.CellCursor;
import io.cairn.fs.Parallel;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSplit;
import io.cairn.write.KeySample;
import io.cairn.write.KeySampler;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Samples the keys of a scan. */
final class ScanSample {
  private static final int KEYS_IN_ALL = 1 << 18;
  private static final int FEWEST_KEYS = 16;

  /** Offers the keys of a split's rows. */
  interface Keys {
    void offer(ScanSplit split, KeySampler sampler) throws IOException;
  }

  private ScanSample() {}

  /** Goes through all of a scan, on all cores. */
  static KeySample of(ScanPlan plan, Configuration conf, Keys keys) throws IOException {
    List<ScanSplit> splits = plan.splits(conf, Runtime.getRuntime().availableProcessors());
    List<List<KeySample.Entry>> entries =
        Parallel.map(
            splits,
            split -> {
              KeySampler sampler =
                  new KeySampler(Math.max(FEWEST_KEYS, KEYS_IN_ALL / splits.size()));
              keys.offer(split, sampler);
              return sampler.entries();
            });
    return new KeySample(entries.stream().flatMap(List::stream).toList(), 0);
  }

  static void offerRows(ScanSplit split, KeySampler sampler, Configuration conf)
      throws IOException {
    try (CellCursor cells = split.openCells(conf)) {
      while (cells.next()) {
        if (cells.startsRow()) {
          sampler.offer(cells.cell().row());
        }
      }
    }
  }
}
