package io.cairn.store;

import io.cairn.api.Endpoint;
import io.cairn.api.Get;
import io.cairn.api.Row;
import io.cairn.api.Rows;
import io.cairn.api.Scan;
import io.cairn.cell.ByteString;
import io.cairn.cell.FlatRow;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.RowCursor;
import io.cairn.fs.Parallel;
import io.cairn.index.Probe;
import io.cairn.memstore.Memstore;
import io.cairn.table.TableLayout;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Gets and scans on the current view. They take no lock, and never wait for a write. A read that is
 * {@code typed} also returns presence cells, by which it knows the rows that have no value.
 */
public final class Reads {
  private final Views views;
  private final Status status;
  private final Observers observers;
  private final InstantSource clock;
  private final Counters counters;
  private final TableLayout layout;
  private final Configuration conf;

  Reads(
      Views views,
      Status status,
      Observers observers,
      InstantSource clock,
      Counters counters,
      TableLayout layout,
      Configuration conf) {
    this.views = views;
    this.status = status;
    this.observers = observers;
    this.clock = clock;
    this.counters = counters;
    this.layout = layout;
    this.conf = conf;
  }

  public Row get(Get given, boolean typed) throws IOException {
    status.checkReadable();
    Get get = observers.beforeGet(given);
    return observers.afterGet(get, read(views.current(), views.readPoint(), get, typed, null));
  }

  /** Reads a row as if some cells had been written to it last. No observer is called. */
  Row read(View view, long readPoint, Get get, boolean typed, @Nullable Memstore staged)
      throws IOException {
    Selection selection = new Selection(view, get, clock.millis(), typed);
    KeyRange row = rangeOf(get);
    RowMerger merger =
        new RowMerger(view, readPoint, selection.families(), KeyRanges.of(row), false, counters);
    merger.seek(row);
    RowParts parts = merger.parts();
    if (staged != null) {
      RowCursor last = staged.rows(Memstore.LATEST, false, selection.families());
      if (last.seek(row)) {
        parts.addUnflushed(last.row());
      }
    }
    counters.add(Counter.GETS, 1);
    return rowOf(get, selection.select(parts));
  }

  private static KeyRange rangeOf(Get get) {
    MutationEncoder.checkKey(get.row());
    return KeyRange.row(get.row());
  }

  private static Row rowOf(Get get, @Nullable FlatRow cells) {
    return new Row(cells == null ? FlatRow.empty(get.row().view()) : cells);
  }

  /** Goes through the rows in key order with one set of cursors, so no block is read twice. */
  public List<Row> getAll(List<Get> given, boolean typed) throws IOException {
    status.checkReadable();
    List<Get> gets = new ArrayList<>(given.size());
    for (Get get : given) {
      gets.add(observers.beforeGet(get));
    }
    List<Row> rows;
    try (Views.Snapshot snapshot = views.snapshot()) {
      rows = readAll(snapshot, gets, typed);
    }
    counters.add(Counter.GETS, gets.size());
    for (int i = 0; i < gets.size(); i++) {
      rows.set(i, observers.afterGet(gets.get(i), rows.get(i)));
    }
    return rows;
  }

  private List<Row> readAll(Views.Snapshot snapshot, List<Get> gets, boolean typed)
      throws IOException {
    long now = clock.millis();
    List<Selection> selections =
        gets.stream().map(get -> new Selection(snapshot.view, get, now, typed)).toList();
    Map<ByteString, FamilyRead> families = new TreeMap<>();
    for (Selection selection : selections) {
      selection
          .families()
          .forEach(it -> families.merge(it.files().name(), it, FamilyRead::covering));
    }
    List<KeyRange> ranges = gets.stream().map(Reads::rangeOf).toList();
    RowMerger merger =
        new RowMerger(
            snapshot.view,
            snapshot.readPoint,
            List.copyOf(families.values()),
            new KeyRanges(ranges),
            false,
            counters);
    Integer[] order = new Integer[gets.size()];
    Arrays.setAll(order, i -> i);
    Arrays.sort(order, Comparator.comparing(i -> gets.get(i).row()));
    Row[] rows = new Row[gets.size()];
    for (int i : order) {
      merger.seek(ranges.get(i));
      rows[i] = rowOf(gets.get(i), selections.get(i).select(merger.parts()));
    }
    return Arrays.asList(rows);
  }

  /** The scan may leave out rows that none of the probes finds, if there are any. */
  public Rows<Row> scan(Scan given, boolean typed, List<Probe> probes) throws IOException {
    status.checkReadable();
    Scan scan = observers.beforeScan(given);
    Views.Snapshot snapshot = views.snapshot();
    try {
      return scan(snapshot, scan, scan.keys(), typed, probes, snapshot::close);
    } catch (RuntimeException e) {
      snapshot.close();
      throw e;
    }
  }

  private RowScan scan(
      Views.Snapshot snapshot,
      Scan scan,
      KeyRanges keys,
      boolean typed,
      List<Probe> probes,
      Runnable onClose) {
    long now = clock.millis();
    Selection selection = new Selection(snapshot.view, scan, now, typed);
    // An index knows the stored values, and not those that an observer shows in their place.
    List<Probe> usable = observers.changeScannedRows() ? List.of() : probes;
    boolean reversed = scan.isReversed();
    Stretches stretches =
        new Stretches(snapshot, usable, layout, conf, counters)
            .over(selection.narrow(keys), reversed);
    Function<KeyRanges, RowMerger> mergers =
        wanted ->
            new RowMerger(
                snapshot.view,
                snapshot.readPoint,
                selection.families(),
                wanted,
                reversed,
                counters);
    counters.add(Counter.SCANS, 1);
    RowScan.Finish finish =
        row -> {
          status.checkReadable();
          return observers.afterScan(scan, row);
        };
    Bypass bypass =
        typed && observers.isEmpty() && probes.isEmpty() && !reversed
            ? new Bypass(snapshot, keys, now, layout, conf, status, counters)
            : null;
    return new RowScan(stretches, mergers, selection, scan, finish, bypass, onClose);
  }

  /** Runs an endpoint on each region that the scan reaches, all as of one moment. */
  public <R> R call(Scan given, boolean typed, List<Probe> probes, Endpoint<Row, R> endpoint)
      throws IOException {
    status.checkReadable();
    Scan scan = observers.beforeScan(given);
    KeyRanges keys = scan.keys();
    try (Views.Snapshot snapshot = views.snapshot()) {
      List<KeyRange> all = snapshot.view.version().regions().ranges();
      // An empty scan still asks one region, whose answer for no rows is the result.
      List<KeyRange> regions =
          keys.isEmpty() ? all.subList(0, 1) : all.stream().filter(keys::overlaps).toList();
      List<R> results =
          Parallel.map(
              regions,
              region ->
                  endpoint.run(
                      region,
                      scan(snapshot, scan, keys.intersect(region), typed, probes, () -> {})));
      return results.stream().reduce(endpoint::combine).orElseThrow();
    }
  }
}
