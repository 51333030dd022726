package io.cairn.store;

import io.cairn.api.Get;
import io.cairn.api.Row;
import io.cairn.cell.ByteString;
import io.cairn.cell.FlatRow;
import io.cairn.memstore.Memstore;
import io.cairn.memstore.Thinning;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one group of writes, before they are logged. A write that reads sees those before it,
 * so increments of one counter can share a sync, and no row needs a lock.
 */
final class Draft {
  private final View view;
  private final Reads reads;
  private final Stamps stamps;
  private final List<FlatRow> rows = new ArrayList<>();

  // The first rows by their keys. Writes that read nothing never pay for this.
  private @Nullable Memstore byKey;
  private int indexed;

  Draft(View view, Reads reads, Stamps stamps) {
    this.view = view;
    this.reads = reads;
    this.stamps = stamps;
  }

  View view() {
    return view;
  }

  List<FlatRow> rows() {
    return rows;
  }

  long stampOf(ByteString key) {
    return stamps.of(key);
  }

  void write(FlatRow row) {
    rows.add(stamps.settle(row));
  }

  Row read(Get get) throws IOException {
    Thinning thinning = Thinning.inMemory(view.version().descriptor().families());
    for (; indexed < rows.size(); indexed++) {
      byKey = byKey == null ? new Memstore() : byKey;
      byKey.add(rows.get(indexed), 0, false, thinning);
    }
    return reads.read(view, Memstore.LATEST, get, false, byKey);
  }

  /** Takes back the rows of a write that has failed. */
  void cutTo(int count) {
    rows.subList(count, rows.size()).clear();
    byKey = null;
    indexed = 0;
  }
}
