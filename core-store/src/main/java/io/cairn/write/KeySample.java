package io.cairn.write;

import io.cairn.cell.ByteString;
import io.cairn.cell.SplitPoints;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Some keys of a write, each standing for a number of its rows. */
public final class KeySample {
  /** A sampled key, and how many rows of the whole input it stands for. */
  public record Entry(ByteString key, double rows) implements Serializable {}

  public static final KeySample EMPTY = new KeySample(List.of(), 0);

  private final List<Entry> entries;
  private final double rows;
  private final double rowBytes;

  /** Takes the entries in any order, and the mean length of a packed row. */
  public KeySample(List<Entry> entries, double rowBytes) {
    this.rowBytes = rowBytes;
    this.rows = entries.stream().mapToDouble(Entry::rows).sum();
    this.entries = entries.parallelStream().sorted((a, b) -> a.key().compareTo(b.key())).toList();
  }

  /** The entries in key order. */
  public List<Entry> entries() {
    return entries;
  }

  public double rows() {
    return rows;
  }

  public double bytes() {
    return rows() * rowBytes;
  }

  /** Cuts the keys into ranges of equally many rows; fewer ranges if there are too few keys. */
  public SplitPoints evenSplits(int ranges) {
    List<ByteString> splits = new ArrayList<>();
    double before = 0;
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      boolean due = before + entry.rows() / 2 >= rows * (splits.size() + 1) / ranges;
      if (due && splits.size() < ranges - 1 && startsKey(i)) {
        splits.add(entry.key());
      }
      before += entry.rows();
    }
    return SplitPoints.of(splits);
  }

  private boolean startsKey(int entry) {
    return entry > 0 && !entries.get(entry).key().equals(entries.get(entry - 1).key());
  }

  /** The expected number of rows in each range. */
  public double[] rowsPerRange(SplitPoints splits) {
    double[] expected = new double[splits.rangeCount()];
    for (Entry entry : entries) {
      expected[splits.indexOf(entry.key().view())] += entry.rows();
    }
    return expected;
  }
}
