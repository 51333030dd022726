package io.cairn.store;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.FlatCursor;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.RowCursor;
import io.cairn.cell.SortedKeys;
import io.cairn.hfile.ReadCounts;
import io.cairn.index.Probe;
import io.cairn.memstore.Memstore;
import io.cairn.plan.IndexSearch;
import io.cairn.plan.Source;
import io.cairn.plan.SourceFile;
import io.cairn.table.TableLayout;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a scan reads, a part at a time and in its direction. With no index to use, they are
 * one part. Otherwise each region is one, and is narrowed to its candidates when the scan gets
 * there.
 */
final class Stretches {
  private final Views.Snapshot snapshot;
  private final List<Probe> probes;
  private final TableLayout layout;
  private final Configuration conf;
  private final Counters counters;
  private final Deque<KeyRanges> left = new ArrayDeque<>();

  Stretches(
      Views.Snapshot snapshot,
      List<Probe> probes,
      TableLayout layout,
      Configuration conf,
      Counters counters) {
    this.snapshot = snapshot;
    this.probes = probes;
    this.layout = layout;
    this.conf = conf;
    this.counters = counters;
  }

  Stretches over(KeyRanges keys, boolean reversed) {
    if (probes.isEmpty()) {
      left.add(keys);
      return this;
    }
    for (KeyRange region : snapshot.view.version().regions().overlapping(keys)) {
      if (reversed) {
        left.addFirst(keys.intersect(region));
      } else {
        left.addLast(keys.intersect(region));
      }
    }
    return this;
  }

  /** Null after the last. */
  @Nullable KeyRanges next() throws IOException {
    KeyRanges keys = left.poll();
    return keys == null || probes.isEmpty() ? keys : narrow(keys);
  }

  private KeyRanges narrow(KeyRanges keys) throws IOException {
    View view = snapshot.view;
    List<SourceFile> files = Source.of(layout, view.version()).filesIn(keys);
    List<IndexSearch.Unflushed> memstores = view.memstores().stream().map(this::cellsOf).toList();
    ReadCounts counts = new ReadCounts();
    SortedKeys found = new IndexSearch(keys, files, memstores, conf, counts).run(probes);
    counters.add(Counter.INDEX_ROWS, counts.candidates());
    return found == null ? keys : found.toRanges();
  }

  private IndexSearch.Unflushed cellsOf(Memstore memstore) {
    return (family, keys) ->
        new FamilyCells(memstore.rows(snapshot.readPoint, false), family, keys);
  }

  /** One family's cells in some ranges of rows. */
  private static final class FamilyCells implements CellCursor {
    private final RowCursor rows;
    private final Iterator<KeyRange> ranges;
    private final FlatCursor cells;
    private boolean inRange;

    FamilyCells(RowCursor rows, ByteString family, KeyRanges keys) {
      this.rows = rows;
      this.ranges = keys.ranges().iterator();
      this.cells = new FlatCursor().within(family);
    }

    @Override
    public boolean next() throws IOException {
      while (!cells.next()) {
        inRange = inRange && rows.next();
        while (!inRange && ranges.hasNext()) {
          inRange = rows.seek(ranges.next());
        }
        if (!inRange) {
          return false;
        }
        cells.reset(rows.row());
      }
      return true;
    }

    @Override
    public Cell cell() {
      return cells.cell();
    }

    @Override
    public boolean startsRow() {
      return cells.startsRow();
    }

    @Override
    public void close() {}
  }
}
