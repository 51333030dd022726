package io.cairn.write;

import io.cairn.cell.ByteString;
import io.cairn.cell.SplitPoints;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Some keys of a write, each standing for a number of its rows. */
public final class KeySample {
  /** A sampled key, and how many rows of the whole input it stands for. */
  public record Entry(ByteString key, double rows) implements Serializable {}

  public static final KeySample EMPTY = new KeySample(List.of(), 0);

  private final List<Entry> entries;
  private final double rowBytes;

  /** Takes the entries in any order, and the mean length of a packed row. */
  public KeySample(List<Entry> entries, double rowBytes) {
    this.rowBytes = rowBytes;
    this.entries = entries.stream().sorted(Comparator.comparing(Entry::key)).toList();
  }

  /** The entries in key order. */
  public List<Entry> entries() {
    return entries;
  }

  public double rows() {
    return entries.stream().mapToDouble(Entry::rows).sum();
  }

  public double bytes() {
    return rows() * rowBytes;
  }

  /** Cuts the keys into ranges of equally many rows; fewer ranges if there are too few keys. */
  public SplitPoints evenSplits(int ranges) {
    double total = rows();
    List<ByteString> splits = new ArrayList<>();
    double before = 0;
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      boolean newKey = i > 0 && !entry.key().equals(entries.get(i - 1).key());
      boolean due = before + entry.rows() / 2 >= total * (splits.size() + 1) / ranges;
      if (newKey && due && splits.size() < ranges - 1) {
        splits.add(entry.key());
      }
      before += entry.rows();
    }
    return SplitPoints.of(splits);
  }

  /** The expected number of rows in each range. */
  public double[] rowsPerRange(SplitPoints splits) {
    double[] rows = new double[splits.rangeCount()];
    for (Entry entry : entries) {
      rows[splits.indexOf(entry.key().view())] += entry.rows();
    }
    return rows;
  }
}
