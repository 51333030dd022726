package io.cairn.hbase;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.CellCursor;
import io.cairn.fs.Parallel;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSplit;
import io.cairn.write.KeySample;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Keeps every nth key of a stream, doubling n as often as it takes to stay small. */
final class KeySampler {
  private static final int KEYS_IN_ALL = 1 << 18;
  private static final int FEWEST_KEYS = 16;

  /** Offers the keys of a split's rows. */
  interface Keys {
    void offer(ScanSplit split, KeySampler sampler) throws IOException;
  }

  private final int capacity;
  private final List<ByteString> kept = new ArrayList<>();
  private long stride = 1;
  private long seen;

  private KeySampler(int capacity) {
    this.capacity = capacity;
  }

  /** Goes through all of a scan, on all cores. */
  static KeySample sample(ScanPlan plan, Configuration conf, Keys keys) throws IOException {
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

  void offerRows(ScanSplit split, Configuration conf) throws IOException {
    try (CellCursor cells = split.openCells(conf)) {
      while (cells.next()) {
        if (cells.startsRow()) {
          offer(cells.cell().row());
        }
      }
    }
  }

  void offer(ByteView key) {
    if ((seen++ & (stride - 1)) == 0) {
      kept.add(key.copy());
    }
    if (kept.size() > capacity) {
      int half = (kept.size() + 1) / 2;
      for (int i = 1; i < half; i++) {
        kept.set(i, kept.get(2 * i));
      }
      kept.subList(half, kept.size()).clear();
      stride *= 2;
    }
  }

  private List<KeySample.Entry> entries() {
    return kept.stream().map(key -> new KeySample.Entry(key, (double) seen / kept.size())).toList();
  }
}
