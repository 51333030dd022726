package io.cairn.plan;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.error.UsageException;
import io.cairn.schema.Condition;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** The files that a scan must read, and ways to share them out. Making a plan opens no file. */
public final class ScanPlan {
  private static final long SMALLEST_SPLIT = 4L << 20;
  private static final long LARGEST_SPLIT = 128L << 20;

  private final SplitPoints regions;
  private final KeyRanges keys;
  private final ScanSplit.Reading reading;
  private final List<SourceFile> files;

  private ScanPlan(
      SplitPoints regions, KeyRanges keys, ScanSplit.Reading reading, List<SourceFile> files) {
    this.regions = regions;
    this.keys = keys;
    this.reading = reading;
    this.files =
        files.stream()
            .filter(file -> keys.overlaps(file.range()))
            .filter(file -> reading.families().stream().anyMatch(family -> family.needs(file)))
            .toList();
  }

  /** A plan for cells. */
  public static ScanPlan of(Source source, ScanSpec spec) {
    return of(source, spec, Projection.CELLS);
  }

  /** A plan for batches with these columns. */
  public static ScanPlan of(Source source, ScanSpec spec, Projection projection) {
    return of(source, spec, projection, Condition.Constant.TRUE);
  }

  /**
   * A plan whose batches leave out rows that fail a filter on the projection's columns.
   *
   * @hidden
   */
  public static ScanPlan of(Source source, ScanSpec spec, Projection projection, Condition filter) {
    Schema schema = projection.schema();
    if (filter.columns().anyMatch(i -> schema == null || !projection.positions().contains(i))) {
      throw new IllegalArgumentException("the filter tests a column that is not read");
    }
    if (schema != null) {
      // Refuses a mapping of a family that the source lacks.
      schema.families().forEach(family -> source.family(family.toUtf8()));
      if (spec.versions() > 1) {
        throw new UsageException("a typed row holds one version of a column: read cells for more");
      }
    }
    List<FamilyScan> families =
        NeededFamilies.of(source, spec, projection, filter).stream()
            .map(family -> new FamilyScan(family.name(), spec.rulesFor(family), spec.scanStart()))
            .sorted(Comparator.comparing(FamilyScan::bytes))
            .toList();
    ScanSplit.Reading reading =
        new ScanSplit.Reading(
            families,
            projection,
            filter,
            schema == null ? List.of() : IndexSearch.probes(source.families(), schema, filter),
            source.schema() != null,
            source.mobOpener());
    return new ScanPlan(source.regions(), spec.keys(), reading, source.filesIn(spec.keys()));
  }

  /** The columns of its batches. */
  public Projection projection() {
    return reading.projection();
  }

  /**
   * @hidden
   */
  public Condition filter() {
    return reading.filter();
  }

  /** The names of the families that are read. */
  public List<String> families() {
    return reading.families().stream().map(FamilyScan::name).toList();
  }

  /**
   * The indexes that can narrow this scan, each with the files that have it, for people.
   *
   * @hidden
   */
  public List<String> indexes() {
    return reading.probes().stream()
        .flatMap(probe -> probe.terms().stream())
        .map(term -> IndexSearch.describe(term, files))
        .distinct()
        .toList();
  }

  /**
   * @hidden
   */
  public List<SourceFile> files() {
    return files;
  }

  /**
   * The same scan without some ranges, which no split then reaches across.
   *
   * @hidden
   */
  public ScanPlan without(List<KeyRange> ranges) {
    if (ranges.isEmpty()) {
      return this;
    }
    SplitPoints cuts = SplitPoints.of(ranges.stream().map(KeyRange::start).toList());
    return new ScanPlan(
        regions.union(cuts), keys.intersect(new KeyRanges(ranges).complement()), reading, files);
  }

  /** The same scan of only some of its files. */
  ScanPlan over(List<SourceFile> some) {
    return new ScanPlan(regions, keys, reading, some);
  }

  /**
   * How to count the rows of this plan's batches with the least reading.
   *
   * @hidden
   */
  public RowCount count() {
    boolean everyRow = projection().schema() != null && reading.filter() == Condition.Constant.TRUE;
    return everyRow ? RowCount.of(this, keys, reading.families()) : new RowCount(0, this);
  }

  /** The most stored bytes that the scan goes through. */
  public long bytes() {
    return SplitCutter.mostBytes(keys, files);
  }

  /** The most rows that a scan of a table returns. Other sources do not say. */
  public OptionalLong rows() {
    long rows = 0;
    for (SourceFile file : files) {
      if (!(file instanceof SliceFile table)) {
        return OptionalLong.empty();
      }
      rows += table.slice().file().rowCount();
    }
    return OptionalLong.of(rows);
  }

  /** The whole scan as one split, for one thread to read. */
  public ScanSplit whole() {
    return new ScanSplit(reading, keys, files, bytes());
  }

  /** Splits of a size that keeps {@code workers} busy; see {@link #splitsOfSize}. */
  public List<ScanSplit> splits(Configuration conf, int workers) throws IOException {
    long share = bytes() / (2L * Math.max(1, workers));
    return splitsOfSize(conf, Math.max(SMALLEST_SPLIT, Math.min(LARGEST_SPLIT, share)));
  }

  /**
   * Splits in key order, none of which crosses a region. A region well above {@code targetBytes} is
   * cut at rows from its files' indexes; one with nothing to read gives no split.
   */
  public List<ScanSplit> splitsOfSize(Configuration conf, long targetBytes) throws IOException {
    return new SplitCutter(conf, targetBytes).cut(regionSplits());
  }

  /** A split for each region that has something to read, in key order. Opens no file. */
  public List<ScanSplit> regionSplits() {
    List<ScanSplit> splits = new ArrayList<>();
    filesBetween(regions)
        .forEach((region, held) -> splits.add(splitOf(regions.range(region), held)));
    splits.removeIf(split -> split.files().isEmpty());
    return splits;
  }

  /** A split for each range between these keys, even if it has nothing to read. Opens no file. */
  public List<ScanSplit> splitsAt(SplitPoints cuts) {
    Map<Integer, List<SourceFile>> held = filesBetween(cuts);
    return IntStream.range(0, cuts.rangeCount())
        .mapToObj(range -> splitOf(cuts.range(range), held.getOrDefault(range, List.of())))
        .toList();
  }

  /** It visits only ranges that a file reaches, so that one key costs little among many regions. */
  private SortedMap<Integer, List<SourceFile>> filesBetween(SplitPoints cuts) {
    SortedMap<Integer, List<SourceFile>> filesByRange = new TreeMap<>();
    for (SourceFile file : files) {
      KeyRange wanted = keys.intersect(file.range()).span();
      int range = cuts.indexOf(wanted.start().view());
      while (range < cuts.rangeCount() && cuts.range(range).overlaps(wanted)) {
        filesByRange.computeIfAbsent(range++, unused -> new ArrayList<>()).add(file);
      }
    }
    return filesByRange;
  }

  private ScanSplit splitOf(KeyRange range, List<SourceFile> held) {
    KeyRanges wanted = keys.intersect(range);
    return new ScanSplit(reading, wanted, held, SplitCutter.mostBytes(wanted, held));
  }
}
