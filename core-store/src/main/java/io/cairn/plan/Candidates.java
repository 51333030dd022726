package io.cairn.plan;

import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SortedKeys;
import io.cairn.hfile.HFileCursor;
import io.cairn.hfile.HFileReader;
import io.cairn.hfile.KeyedCursor;
import io.cairn.hfile.ReadCounts;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The only rows that one read of a split needs. They are found when its first file is opened. */
final class Candidates {
  interface Search {
    /** Null if any row may be needed. */
    @Nullable SortedKeys run() throws IOException;
  }

  private @Nullable Search pending;
  private @Nullable SortedKeys keys;
  private KeyRanges span = KeyRanges.ALL;

  Candidates(Search search) {
    this.pending = search;
  }

  /** The cells of a file for those of some rows that are needed. The cursor owns the reader. */
  CellCursor open(HFileReader reader, KeyRanges rows, ReadCounts counts) throws IOException {
    if (pending != null) {
      keys = pending.run();
      span = keys == null ? span : keys.span();
      pending = null;
    }
    KeyRanges needed = keys == null ? rows : rows.intersect(span);
    HFileCursor cells = reader.intoCursor(needed, counts);
    return keys == null || needed.isEmpty() ? cells : new KeyedCursor(cells, needed.span(), keys);
  }
}
