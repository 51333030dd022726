package io.cairn.plan;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SortedKeys;
import io.cairn.hfile.HFileReader;
import io.cairn.hfile.ReadCounts;
import io.cairn.index.EntryKeys;
import io.cairn.index.Index;
import io.cairn.index.Probe;
import io.cairn.index.ProbeTerm;
import io.cairn.schema.Column;
import io.cairn.schema.Condition;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import io.cairn.write.RecordPacker;
import io.cairn.write.RowSorter;
import java.io.IOException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Finds the candidates among the rows of a split or a region: those with a cell, in any file and
 * version, that a {@link Probe} asks for. A row that passes the filter is always one of them.
 *
 * <p>No statistics say how many there will be. A search counts the entries that it reads, and gives
 * up when a scan has become cheaper, by when it has cost a few percent of that scan.
 */
public final class IndexSearch {
  /** Cells that are in no file yet. */
  public interface Unflushed {
    /** Those of a family in some rows, in any order. */
    CellCursor cells(ByteString family, KeyRanges rows);
  }

  /** An entry costs as much as this many scanned rows, if its row is then looked up. */
  private static final int ROWS_FOR_ENTRY = 32;

  /** Files with no sidecar are read twice, so they may hold only one in this many bytes. */
  private static final int BYTES_FOR_UNINDEXED = 4;

  /** Fewer rows are scanned sooner than a sidecar is opened. */
  private static final int LEAST_ROWS = 1024;

  /** More key ranges than this are lookups themselves. */
  private static final int MOST_RANGES = 256;

  private static final int MOST_BYTES = 16 << 20;

  private final KeyRanges keys;
  private final List<SourceFile> files;
  private final List<Unflushed> unflushed;
  private final Configuration conf;
  private final ReadCounts counts;
  private final IdentityHashMap<SourceFile, Double> shares = new IdentityHashMap<>();
  private final RecordPacker packer = new RecordPacker();
  private final ByteBuilder found = new ByteBuilder();
  private long entriesLeft;

  public IndexSearch(
      KeyRanges keys,
      List<SourceFile> files,
      List<Unflushed> unflushed,
      Configuration conf,
      ReadCounts counts) {
    this.unflushed = unflushed;
    this.keys = keys;
    this.files = files;
    this.conf = conf;
    this.counts = counts;
  }

  /** The ways in which the indexes of a table's families can serve a filter. */
  public static List<Probe> probes(List<Family> families, Schema schema, Condition filter) {
    Map<Integer, Index> indexes = new HashMap<>();
    for (int position : filter.columns().distinct().toArray()) {
      Column column = schema.column(position);
      for (Family family : families) {
        family.indexOn(column).ifPresent(index -> indexes.put(position, index));
      }
    }
    return indexes.isEmpty() ? List.of() : Probe.allFor(filter, schema, indexes);
  }

  /** The candidates of the probe that has the fewest, or null if the split is better scanned. */
  public @Nullable SortedKeys run(List<Probe> probes) throws IOException {
    SortedKeys best = null;
    for (Probe probe : keys.ranges().size() > MOST_RANGES ? List.<Probe>of() : probes) {
      entriesLeft = Math.min(budget(probe), best == null ? Long.MAX_VALUE : best.size());
      if (entriesLeft > 0 && search(probe)) {
        best = sortFound();
      }
    }
    counts.addCandidates(best == null ? 0 : best.size());
    return best;
  }

  /** How many entries a probe may read; none if the files that it needs are not worth it. */
  private long budget(Probe probe) throws IOException {
    Map<String, Double> rowsByFamily = new HashMap<>();
    double bytes = 0;
    for (SourceFile file : files) {
      bytes += share(file) * (double) file.length();
      if (file instanceof SliceFile table) {
        double rows = share(file) * (double) table.slice().file().rowCount();
        rowsByFamily.merge(file.family(), rows, Double::sum);
      }
    }
    double unindexedBytes = 0;
    for (ProbeTerm term : probe.terms()) {
      for (SourceFile file : filesOf(term, files)) {
        unindexedBytes += indexed(file, term) == null ? share(file) * (double) file.length() : 0;
      }
    }
    double rows = rowsByFamily.values().stream().reduce(0.0, Math::max);
    boolean pays = rows >= LEAST_ROWS && unindexedBytes * BYTES_FOR_UNINDEXED <= bytes;
    return pays ? (long) (rows / ROWS_FOR_ENTRY) : 0;
  }

  static String describe(ProbeTerm term, List<SourceFile> all) {
    List<SourceFile> files = filesOf(term, all);
    return "%s (%s of %s files)"
        .formatted(
            term.column().name(),
            files.stream().filter(file -> indexed(file, term) != null).count(),
            files.size());
  }

  /** The file, if it has a sidecar for the term. */
  private static @Nullable TableFile indexed(SourceFile file, ProbeTerm term) {
    return file instanceof TableFile table && table.sidecar(term.index()).isPresent()
        ? table
        : null;
  }

  private static List<SourceFile> filesOf(ProbeTerm term, List<SourceFile> files) {
    String family = term.column().address().family().toUtf8();
    return files.stream().filter(file -> file.family().equals(family)).toList();
  }

  /** The part of a file that a scan of the split would read. */
  private double share(SourceFile file) throws IOException {
    Double share = shares.get(file);
    if (share == null) {
      share = SplitCutter.isPartlyRead(file, keys) ? measure(file) : 1;
      shares.put(file, share);
    }
    return share;
  }

  private double measure(SourceFile file) throws IOException {
    try (HFileReader reader = file.open(conf)) {
      double bytes = 0;
      for (KeyRange range : keys.intersect(file.range()).ranges()) {
        bytes += reader.sizeOf(range);
      }
      return Math.min(1, bytes / reader.length());
    }
  }

  /** False if it has given up. */
  private boolean search(Probe probe) throws IOException {
    found.clear();
    for (ProbeTerm term : probe.terms()) {
      for (SourceFile file : filesOf(term, files)) {
        KeyRanges rows = keys.intersect(file.range());
        TableFile table = indexed(file, term);
        boolean complete =
            table != null
                ? readEntries(table.openSidecar(term.index(), conf), term, rows)
                : readCells(file.open(conf).intoCursor(rows, counts), term);
        if (!complete) {
          return false;
        }
      }
      for (Unflushed cells : unflushed) {
        if (!readCells(cells.cells(term.column().address().family(), keys), term)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean readEntries(HFileReader sidecar, ProbeTerm term, KeyRanges rows)
      throws IOException {
    try (CellCursor entries = sidecar.intoCursor(term.keys(), counts)) {
      while (entries.next()) {
        ByteView row = entries.cell().qualifier();
        if (rows.contains(row) ? !add(row) : --entriesLeft < 0) {
          return false;
        }
      }
      return true;
    }
  }

  private boolean readCells(CellCursor cells, ProbeTerm term) throws IOException {
    EntryKeys entryKeys = new EntryKeys(term.index());
    ByteBuilder key = new ByteBuilder();
    try (cells) {
      while (cells.next()) {
        Cell cell = cells.cell();
        if (term.index().lists(cell)
            && entryKeys.append(cell.value(), key.clear())
            && term.keys().contains(key.view())
            && !add(cell.row())) {
          return false;
        }
      }
      return true;
    }
  }

  /** False if there are too many. */
  private boolean add(ByteView row) {
    packer.startKey().put(row);
    packer.endKey();
    found.put(packer.finish().bytes());
    return --entriesLeft >= 0 && found.length() <= MOST_BYTES;
  }

  private SortedKeys sortFound() throws IOException {
    SortedKeys sorted = new SortedKeys();
    RowSorter.sort(found.view()).sendTo(record -> sorted.add(record.key()));
    return sorted;
  }
}
