package io.cairn.plan;

import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRanges;
import io.cairn.hfile.HFileReader;
import io.cairn.scan.ReadRules;
import io.cairn.scan.Retention;
import io.cairn.scan.Tags;
import io.cairn.scan.TimeRange;
import java.io.IOException;
import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;

/** Tells for how long a copy of what a scan returns stays true, although cells expire. */
public final class Expiry {
  private long from = Long.MIN_VALUE;
  private long to = Long.MAX_VALUE;

  private Expiry() {}

  /**
   * The times at which just the same cells of a split have expired as at the time of its scan, by
   * their families' TTLs or their own. It reads the cells of a file only if that has tags, or has
   * partly expired.
   */
  public static TimeRange steadyTimes(ScanSplit split, Configuration conf) throws IOException {
    Expiry expiry = new Expiry();
    for (FamilyScan family : split.families()) {
      if (family.rules().retention().ttlSeconds() != Retention.FOREVER) {
        // The split lacks the files that have wholly expired, which an earlier read would need.
        expiry.from = family.rules().now();
      }
      for (SourceFile file : split.files()) {
        if (file.family().equals(family.name())) {
          try (HFileReader reader = file.open(conf)) {
            OptionalLong stamp = file.layer(reader, family.rules()).stamp();
            expiry.addFile(reader, stamp, split.keys().intersect(file.range()), family.rules());
          }
        }
      }
    }
    return new TimeRange(expiry.from, expiry.to);
  }

  private void addFile(HFileReader reader, OptionalLong stamp, KeyRanges keys, ReadRules rules)
      throws IOException {
    TimeRange stamps =
        stamp.isPresent() ? TimeRange.at(stamp.getAsLong()) : HBaseFile.statedTimestamps(reader);
    long first = lastLiveTime(stamps.min(), rules);
    long last = lastLiveTime(stamps.max(), rules);
    boolean hasTags = reader.info().hasTags();
    if (!hasTags && (first >= rules.now() || last < rules.now())) {
      add(first, rules.now());
      add(last, rules.now());
      return;
    }
    try (CellCursor cells = reader.cursor(keys)) {
      while (cells.next()) {
        Cell cell = cells.cell();
        long timestamp = stamp.orElse(cell.timestamp());
        add(lastLiveTime(timestamp, rules), rules.now());
        if (!cell.tags().isEmpty()) {
          add(Tags.lastLiveTime(cell, timestamp, reader.name()), rules.now());
        }
      }
    }
  }

  private static long lastLiveTime(long timestamp, ReadRules rules) {
    int seconds = rules.retention().ttlSeconds();
    long millis = 1000L * seconds;
    return seconds == Retention.FOREVER || timestamp > Long.MAX_VALUE - millis
        ? Long.MAX_VALUE
        : timestamp + millis;
  }

  private void add(long lastLiveTime, long now) {
    if (lastLiveTime >= now) {
      to = Math.min(to, lastLiveTime);
    } else {
      from = Math.max(from, lastLiveTime + 1);
    }
  }
}
