package io.cairn.store;

import io.cairn.fs.Pauses;
import java.io.IOException;
import java.time.Duration;

/** Makes writes wait while flushes or compactions are behind, and fails them if those do. */
record BackPressure(Store.Parts parts, StoreMemory.Member table, Maintenance maintenance) {
  /** With so many memstores waiting for their flush, writes wait too. */
  private static final int MOST_FROZEN = 2;

  private static final Duration STEP = Duration.ofMillis(2);

  void awaitRoom() throws IOException {
    StoreMemory memory = parts.options().memory();
    // An observer that writes here holds up the flush of its own table, which may fill the room.
    if (hasRoom() || memory.isHeldUpByThisThread()) {
      return;
    }
    long start = System.nanoTime();
    try {
      do {
        parts.status().checkWritable();
        memory.checkFlushing(table);
        maintenance.catchUp(table.view());
        Pauses.sleep(STEP);
      } while (!hasRoom());
    } finally {
      parts.counters().add(Counter.STALLS, 1);
      parts.counters().add(Counter.STALLED_MILLIS, (System.nanoTime() - start) / 1_000_000);
    }
  }

  private boolean hasRoom() {
    View view = table.view();
    return parts.options().memory().makeRoom()
        && view.frozen().size() < MOST_FROZEN
        && !maintenance.isBehind(view);
  }
}
