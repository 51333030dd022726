package io.cairn.store;

import io.cairn.cell.FlatRow;
import io.cairn.table.Write;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the memstores and the files each hold of one row. */
final class RowParts {
  /** A slice's cells of the row. */
  record Stored(FlatRow cells, FamilyFiles family, OpenSlice slice) {
    Write write() {
      return slice.file().slice().write();
    }
  }

  final List<Stored> stored = new ArrayList<>();

  /** The cells of all families that are newer than every file. */
  @Nullable FlatRow unflushed;

  void clear() {
    stored.clear();
    unflushed = null;
  }

  /** Adds cells that were written after all so far. */
  void addUnflushed(FlatRow cells) {
    unflushed = unflushed == null ? cells : cells.over(unflushed);
  }

  /** The cells, if one place holds them all. */
  @Nullable FlatRow only() {
    return stored.isEmpty()
        ? unflushed
        : stored.size() == 1 && unflushed == null ? stored.get(0).cells() : null;
  }
}
