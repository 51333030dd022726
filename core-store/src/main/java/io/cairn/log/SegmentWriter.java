package io.cairn.log;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.FlatRow;
import io.cairn.fs.AppendFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Adds records to a new log file. For one thread at a time. */
public final class SegmentWriter implements Closeable {
  /** A buffer that has grown past this for a large batch is not kept. */
  private static final int LARGEST_KEPT_BUFFER = 4 << 20;

  private final String name;
  private final AppendFile file;
  private final RecordLayout format;
  private ByteBuilder waiting = new ByteBuilder();
  private long length;
  private long synced;

  SegmentWriter(String name, AppendFile file) {
    this.name = name;
    this.file = file;
    this.format = new RecordLayout(name);
  }

  /** Where the next record will begin. */
  public LogPosition position() {
    return new LogPosition(name, length);
  }

  /** Adds a record, which stays in memory until the next {@link #send}. */
  public int add(List<FlatRow> rows, long lastStamp) {
    int before = waiting.length();
    try {
      format.write(rows, length, synced, lastStamp, waiting);
    } catch (RuntimeException | Error e) {
      // The heap may run out. Half a record would hide all later ones from a recovery.
      waiting.setLength(before);
      throw e;
    }
    length += waiting.length() - before;
    return waiting.length() - before;
  }

  public int waitingBytes() {
    return waiting.length();
  }

  /** See {@link AppendFile#append}. */
  public void send(boolean toDisk) throws IOException {
    file.append(waiting.view(), toDisk);
    waiting = waiting.length() > LARGEST_KEPT_BUFFER ? new ByteBuilder() : waiting.clear();
    synced = toDisk ? length : synced;
  }

  /** Records that were not sent are dropped. */
  @Override
  public void close() throws IOException {
    file.close();
  }
}
