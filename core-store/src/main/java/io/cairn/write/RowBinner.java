package io.cairn.write;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.SplitPoints;
import java.io.IOException;
import java.util.Arrays;

/**
 * Gathers packed rows into chunks, each for one key range. A shuffle then moves a few large records
 * instead of sorting every row.
 */
public final class RowBinner {
  private static final int LARGEST_CHUNK = 64 << 10;

  /** The memory that the chunks take together, unless less is allowed. */
  public static final int ALL_CHUNKS = 32 << 20;

  /** Takes a chunk, which holds only during the call. */
  public interface Sink {
    void accept(int bin, ByteView chunk) throws IOException;
  }

  private final SplitPoints bins;
  private final Sink sink;
  private final ByteBuilder[] chunks;
  private final int chunkSize;

  public RowBinner(SplitPoints bins, Sink sink) {
    this(bins, ALL_CHUNKS, sink);
  }

  public RowBinner(SplitPoints bins, int memoryBytes, Sink sink) {
    this.bins = bins;
    this.sink = sink;
    this.chunks = new ByteBuilder[bins.rangeCount()];
    this.chunkSize = Math.min(LARGEST_CHUNK, memoryBytes / chunks.length);
    Arrays.setAll(chunks, bin -> new ByteBuilder(0));
  }

  public void add(PackedRow row) throws IOException {
    int bin = bins.indexOf(row.key());
    ByteView bytes = row.bytes();
    if (bytes.length() > chunkSize) {
      sink.accept(bin, bytes);
      return;
    }
    ByteBuilder chunk = chunks[bin];
    if (bytes.length() > chunkSize - chunk.length()) {
      flush(bin);
    } else if (chunk.isEmpty()) {
      chunk.reserve(chunkSize);
    }
    chunk.put(bytes);
  }

  /** Sends what is left. */
  public void flush() throws IOException {
    for (int bin = 0; bin < chunks.length; bin++) {
      flush(bin);
    }
  }

  private void flush(int bin) throws IOException {
    if (!chunks[bin].isEmpty()) {
      sink.accept(bin, chunks[bin].view());
      chunks[bin].clear();
    }
  }
}
