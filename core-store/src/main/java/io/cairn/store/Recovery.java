package io.cairn.store;

import io.cairn.cell.FlatRow;
import io.cairn.log.LogFolder;
import io.cairn.log.LogPosition;
import io.cairn.log.LogState;
import io.cairn.log.Segment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Puts the log of a writer that did not close into HFiles, a few segments at a time. */
final class Recovery {
  private Recovery() {}

  static void run(Store.Parts parts, Fence fence, Flusher flusher) throws IOException {
    Views views = parts.views();
    View start = views.current();
    LogFolder logs = parts.table().logs();
    LogState sealed = logs.seal(start.version().log());
    if (!sealed.equals(start.version().log())) {
      fence.commit("recover", start, log -> sealed);
    }
    for (Segment segment : sealed.segments()) {
      View view = views.current();
      if (view.epoch() != start.epoch()) {
        return;
      }
      List<FlatRow> rows = new ArrayList<>();
      LogPosition end = logs.replay(sealed.withSegments(List.of(segment)), rows::add).end();
      views.publish(view.version(), view.active(), rows, (row, bytes) -> {});
      parts.counters().add(Counter.REPLAYED_ROWS, rows.size());
      if (end.equals(sealed.end()) || view.active().bytes() >= parts.options().flushBytes()) {
        views.freeze(new View.Frozen(view.active(), end, sealed.lastStamp(), false));
        flusher.flushFrozen();
      }
    }
  }
}
