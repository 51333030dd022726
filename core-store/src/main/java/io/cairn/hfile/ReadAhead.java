package io.cairn.hfile;

import io.cairn.cell.KeyRange;
import java.io.IOException;

/**
 * Fetches data blocks together with those after them. Reads grow while blocks follow one another,
 * so a short scan wastes little.
 */
final class ReadAhead {
  /** A gap of this many bytes costs less to read along than another read would. */
  private static final int SHORT_GAP = 64 << 10;

  private final BlockReader blocks;
  private final int longestRead;
  private long readEnd;
  private int nextLimit;

  /** Each read takes along what a request costs, even if that is more than the longest read. */
  ReadAhead(BlockReader blocks, int longestRead) {
    this.blocks = blocks;
    this.longestRead = longestRead;
  }

  /** Returns the bytes that it has read, which is 0 if the index's block was at hand. */
  int fetch(IndexCursor index, KeyRange range) throws IOException {
    long offset = index.offset();
    if (blocks.holds(offset, index.size())) {
      return 0;
    }
    int limit = offset - readEnd > SHORT_GAP ? 0 : nextLimit;
    int size = index.sizeOfRun(range, Math.max(blocks.file().requestCost(), limit));
    blocks.fetch(offset, size);
    readEnd = offset + size;
    nextLimit = (int) Math.min(longestRead, 4L * size);
    return size;
  }
}
