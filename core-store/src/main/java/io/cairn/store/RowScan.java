package io.cairn.store;

import static java.util.Objects.requireNonNull;

import io.cairn.api.Row;
import io.cairn.api.Rows;
import io.cairn.api.Scan;
import io.cairn.cell.FlatRow;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.error.CairnException;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of some ranges that a selection returns. It ends its snapshot when it is done. */
final class RowScan implements Rows<Row> {
  /** What a scan shows of a row that it has found. */
  interface Finish {
    Row apply(Row row) throws IOException;
  }

  private final Stretches stretches;
  private final Function<KeyRanges, RowMerger> mergers;
  private final Selection selection;
  private final Finish finish;
  private final @Nullable Bypass bypass;
  private final Runnable onClose;
  private final boolean reversed;
  private @Nullable RowMerger rows;
  private List<KeyRange> ranges = List.of();
  private int rangesBegun;
  private boolean inRange;
  private long left;
  private boolean closed;
  private boolean failed;

  RowScan(
      Stretches stretches,
      Function<KeyRanges, RowMerger> mergers,
      Selection selection,
      Scan scan,
      Finish finish,
      @Nullable Bypass bypass,
      Runnable onClose) {
    this.bypass = bypass;
    this.stretches = stretches;
    this.mergers = mergers;
    this.selection = selection;
    this.finish = finish;
    this.onClose = onClose;
    this.reversed = scan.isReversed();
    this.left = scan.limit();
  }

  @Override
  public @Nullable Row next() throws IOException {
    if (failed) {
      throw failedBefore();
    }
    // Cursors that have thrown stand anywhere, and going on could leave out rows.
    failed = true;
    Row row = find();
    failed = false;
    if (row == null || --left == 0) {
      close();
    }
    return row;
  }

  static CairnException failedBefore() {
    return new CairnException("this scan has failed, and cannot go on: start another");
  }

  /** Null if only this can find its rows. */
  @Nullable Bypass bypass() {
    return bypass;
  }

  private @Nullable Row find() throws IOException {
    while (!closed && left > 0 && !selection.isExhausted() && advance()) {
      FlatRow cells = selection.select(requireNonNull(rows).parts());
      Row row = cells == null ? null : finish.apply(new Row(cells));
      if (row != null && !row.isEmpty()) {
        return row;
      }
    }
    return null;
  }

  private boolean advance() throws IOException {
    inRange = inRange && requireNonNull(rows).next();
    while (!inRange && (rangesBegun < ranges.size() || beginStretch())) {
      rangesBegun++;
      KeyRange range = ranges.get(reversed ? ranges.size() - rangesBegun : rangesBegun - 1);
      inRange = requireNonNull(rows).seek(range);
    }
    return inRange;
  }

  private boolean beginStretch() throws IOException {
    for (KeyRanges keys = stretches.next(); keys != null; keys = stretches.next()) {
      if (!keys.isEmpty()) {
        rows = mergers.apply(keys);
        ranges = keys.ranges();
        rangesBegun = 0;
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      onClose.run();
    }
  }
}
