package io.cairn.plan;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.error.UsageException;
import io.cairn.scan.ReadRules;
import io.cairn.scan.TimeRange;
import io.cairn.table.Family;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;

/**
 * Which cells a scan asks for.
 *
 * @param families empty for all. As in HBase, a row with no cell in those named is not returned.
 * @param versions the most versions of a column; a family may allow fewer
 * @param now the time against which every split judges TTLs, in epoch milliseconds
 * @param scanStart see {@link #asOneScan}
 */
public record ScanSpec(
    KeyRanges keys,
    List<String> families,
    int versions,
    TimeRange times,
    long now,
    ByteString scanStart)
    implements Serializable {
  /** As a number of versions, all that each family keeps. */
  public static final int ALL_VERSIONS = Integer.MAX_VALUE;

  public ScanSpec {
    families = List.copyOf(families);
    if (versions < 1) {
      throw new UsageException("versions must be at least 1, not " + versions);
    }
  }

  /** The newest version of every cell, as of now. */
  public static ScanSpec all() {
    return new ScanSpec(
        KeyRanges.ALL, List.of(), 1, TimeRange.ALL, System.currentTimeMillis(), ByteString.EMPTY);
  }

  /** Only the rows with these keys. */
  public ScanSpec withKeys(KeyRanges keys) {
    return new ScanSpec(keys, families, versions, times, now, scanStart);
  }

  /**
   * Reads a range of a snapshot as a get or a scan of HBase's would that begins there. In a rare
   * shape of row HBase's answer depends on that beginning, while {@link #withKeys} always picks
   * rows from the answer of a whole scan.
   */
  public ScanSpec asOneScan(KeyRange range) {
    return new ScanSpec(KeyRanges.of(range), families, versions, times, now, range.start());
  }

  /** Only the cells of these families. */
  public ScanSpec withFamilies(Collection<String> families) {
    return new ScanSpec(keys, List.copyOf(families), versions, times, now, scanStart);
  }

  /** Up to so many versions of each column. */
  public ScanSpec withVersions(int versions) {
    return new ScanSpec(keys, families, versions, times, now, scanStart);
  }

  /** Only the cells with these timestamps. */
  public ScanSpec withTimes(TimeRange times) {
    return new ScanSpec(keys, families, versions, times, now, scanStart);
  }

  /** Judges TTLs at another time. */
  public ScanSpec withNow(long now) {
    return new ScanSpec(keys, families, versions, times, now, scanStart);
  }

  /**
   * @hidden
   */
  public ReadRules rulesFor(Family family) {
    return new ReadRules(family.retention(), versions, times, now);
  }
}
