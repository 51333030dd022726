package io.cairn.write;

import io.cairn.cell.ByteView;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** Sorts any number of packed rows in bounded memory, spilling sorted runs to a local disk. */
public final class RowSorter implements Closeable {
  private final int memoryBytes;
  private final RowBuffer buffer = new RowBuffer();
  private final SpilledRuns spilled;

  /**
   * Sorts {@code memoryBytes} of rows at once. The heap holds up to three times as much while the
   * buffer grows.
   */
  public RowSorter(int memoryBytes, Path spillDirectory) {
    this.memoryBytes = Math.min(memoryBytes, RowBuffer.MOST_BYTES);
    this.spilled = new SpilledRuns(spillDirectory);
  }

  /** Sorts one chunk of rows in memory. */
  public static RowSource sort(ByteView rows) {
    RowBuffer buffer = new RowBuffer();
    buffer.add(rows);
    return buffer.sorted();
  }

  /** Copies one packed row, or a chunk of them. */
  public void add(ByteView rows) throws IOException {
    if (buffer.size() > 0 && rows.length() > memoryBytes - buffer.size()) {
      spilled.addRun(buffer);
    }
    buffer.add(rows);
  }

  /** Hands over the rows in order; the sorter is then empty, and can be used again. */
  public void drain(RowSink sink) throws IOException {
    sorted().sendTo(sink);
  }

  /** The same, for a caller that asks for each row, and adds none before it has had the last. */
  public RowSource sorted() throws IOException {
    if (spilled.isEmpty()) {
      return buffer.sorted();
    }
    spilled.addRun(buffer);
    return spilled.merged();
  }

  @Override
  public void close() throws IOException {
    spilled.close();
  }
}
