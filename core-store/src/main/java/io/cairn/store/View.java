package io.cairn.store;

import io.cairn.log.LogPosition;
import io.cairn.memstore.Memstore;
import io.cairn.table.TableVersion;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that a read needs: a version's files, and the memstores that hold what came after them. A
 * flush, a compaction or a commit makes a new view and leaves this one as it is.
 *
 * @param families in the order of their names' bytes
 * @param frozen memstores that wait to be flushed, oldest first
 */
record View(
    TableVersion version, List<FamilyFiles> families, Memstore active, List<Frozen> frozen) {
  /**
   * A memstore that takes no more writes.
   *
   * @param end the place in the log up to which it holds the rows
   * @param unlogged whether it also holds rows that the log lacks
   */
  record Frozen(Memstore rows, LogPosition end, long lastStamp, boolean unlogged) {}

  long epoch() {
    return version.log().epoch();
  }

  /** Oldest first. */
  List<Memstore> memstores() {
    return Stream.concat(frozen.stream().map(Frozen::rows), Stream.of(active)).toList();
  }

  long memstoreBytes() {
    long bytes = active.bytes();
    for (Frozen waiting : frozen) {
      bytes += waiting.rows().bytes();
    }
    return bytes;
  }
}
