package io.cairn.store;

import io.cairn.api.Row;
import io.cairn.api.Rows;
import io.cairn.api.Scan;
import io.cairn.cell.FlatRow;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.error.CairnException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of some ranges that a selection returns. It ends its snapshot when it is done. */
final class RowScan implements Rows<Row> {
  /** What a scan shows of a row that it has found. */
  interface Finish {
    Row apply(Row row) throws IOException;
  }

  private final RowMerger rows;
  private final Selection selection;
  private final Finish finish;
  private final Runnable onClose;
  private final List<KeyRange> ranges;
  private final boolean reversed;
  private int rangesBegun;
  private boolean inRange;
  private long left;
  private boolean closed;
  private boolean failed;

  RowScan(
      RowMerger rows,
      Selection selection,
      KeyRanges keys,
      Scan scan,
      Finish finish,
      Runnable onClose) {
    this.rows = rows;
    this.selection = selection;
    this.finish = finish;
    this.onClose = onClose;
    this.ranges = keys.ranges();
    this.reversed = scan.isReversed();
    this.left = scan.limit();
  }

  @Override
  public @Nullable Row next() throws IOException {
    if (failed) {
      throw new CairnException("this scan has failed, and cannot go on: start another");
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

  private @Nullable Row find() throws IOException {
    while (!closed && left > 0 && !selection.isExhausted() && advance()) {
      FlatRow cells = selection.select(rows.parts());
      Row row = cells == null ? null : finish.apply(new Row(cells));
      if (row != null && !row.isEmpty()) {
        return row;
      }
    }
    return null;
  }

  private boolean advance() throws IOException {
    inRange = inRange && rows.next();
    while (!inRange && rangesBegun < ranges.size()) {
      rangesBegun++;
      inRange = rows.seek(ranges.get(reversed ? ranges.size() - rangesBegun : rangesBegun - 1));
    }
    return inRange;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      onClose.run();
    }
  }
}
