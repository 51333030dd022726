package io.cairn.store;

import io.cairn.cell.KeyRange;
import io.cairn.plan.TableFile;

/** A slice, and the way to its cached blocks. */
record OpenSlice(TableFile file, OpenFiles.OpenFile open) {
  KeyRange range() {
    return file.range();
  }
}
