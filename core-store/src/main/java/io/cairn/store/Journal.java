package io.cairn.store;

import io.cairn.api.Durability;
import io.cairn.cell.FlatRow;
import io.cairn.fs.Uninterrupted;
import io.cairn.log.LogFolder;
import io.cairn.log.LogPosition;
import io.cairn.log.SegmentWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The writer's end of the log: it rolls from file to file, and names each in a version before it
 * writes to it. It is used only in the turn of the {@link WriteQueue}.
 */
final class Journal implements Closeable {
  private static final int SEGMENTS_IN_A_FLUSH = 4;
  private static final int LARGEST_UNSENT = 1 << 20;

  private final LogFolder logs;
  private final Fence fence;
  private final Status status;
  private final Counters counters;
  private final long segmentBytes;
  private @Nullable SegmentWriter segment;
  private long epoch;

  Journal(Store.Parts parts, Fence fence) {
    this.logs = parts.table().logs();
    this.fence = fence;
    this.status = parts.status();
    this.counters = parts.counters();
    this.segmentBytes = parts.options().logBytes() / SEGMENTS_IN_A_FLUSH;
  }

  /** Logs rows at a level above SKIP_WAL, and returns the bytes that they take. */
  int append(View view, List<FlatRow> rows, long lastStamp, Durability level) throws IOException {
    int bytes = add(view, rows, lastStamp);
    if (segment != null
        && (level != Durability.ASYNC_WAL || segment.waitingBytes() > LARGEST_UNSENT)) {
      sync(segment, level == Durability.FSYNC_WAL);
    }
    return bytes;
  }

  /** The same for rows with no cell, which other processes must see but no recovery needs. */
  int claim(View view, List<FlatRow> rows, long lastStamp) throws IOException {
    int bytes = add(view, rows, lastStamp);
    if (segment != null) {
      send(segment, false);
    }
    return bytes;
  }

  private int add(View view, List<FlatRow> rows, long lastStamp) throws IOException {
    if (epoch != view.epoch()) {
      epoch = view.epoch();
      Uninterrupted.run(this::close);
    }
    if (segment == null || segment.position().offset() > segmentBytes) {
      // The caller writes for other threads too, and a roll that fails ends the log.
      Uninterrupted.run(() -> roll(view, lastStamp));
    }
    if (segment == null) {
      // An overwrite has come between: these rows are among those that it replaces.
      return 0;
    }
    int bytes = segment.add(rows, lastStamp);
    counters.add(Counter.LOG_BYTES, bytes);

    return bytes;
  }

  /** Sends the records of ASYNC_WAL that are still in memory. */
  void sendWaiting() throws IOException {
    if (segment != null && segment.waitingBytes() > 0) {
      sync(segment, false);
    }
  }

  /** The place after all that this view's memstores have logged. */
  LogPosition end(View view) {
    return segment == null || epoch != view.epoch() ? LogPosition.START : segment.position();
  }

  private void sync(SegmentWriter file, boolean toDisk) throws IOException {
    send(file, toDisk);
    counters.add(Counter.LOG_SYNCS, 1);
  }

  private void send(SegmentWriter file, boolean toDisk) throws IOException {
    try {
      file.send(toDisk);
    } catch (IOException | RuntimeException | Error e) {
      status.logFailed(e);
      // A takeover ends the file on HDFS, and is the better explanation.
      fence.check();
      throw e;
    }
  }

  private void roll(View view, long lastStamp) throws IOException {
    if (segment != null) {
      sync(segment, true);
    }
    long end = segment == null ? 0 : segment.position().offset();
    SegmentWriter next = logs.newSegment();
    boolean named;
    try {
      String name = next.position().segment();
      named = fence.commit("roll", view, log -> log.rolled(end, name).reaching(lastStamp));
    } catch (IOException | RuntimeException | Error e) {
      status.logFailed(e);
      try (next) {
        throw e;
      }
    }
    SegmentWriter last = segment;
    segment = next;
    counters.add(Counter.LOG_FILES, 1);
    try (last) {
      if (!named) {
        close();
      }
    }
  }

  @Override
  public void close() throws IOException {
    SegmentWriter open = segment;
    segment = null;
    if (open != null) {
      open.close();
    }
  }
}
