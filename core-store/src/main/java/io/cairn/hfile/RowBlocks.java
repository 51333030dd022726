package io.cairn.hfile;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.ByteView;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The data blocks of one cursor: from the cache, or else from the file. A block that is not to be
 * cached is decoded only as far as the cursor wants it.
 */
final class RowBlocks {
  /** After so many blocks in a row, a scan pushes no more out of the cache. */
  private static final int MOST_ADMITTED = 2;

  /** A scan that has gone so far past the cache wastes little by decoding ahead, if it stops. */
  private static final int LONG_SCAN = 16;

  private final CachedFile file;
  private final KeyRanges wanted;
  private @Nullable RowBlockReader reader;
  private @Nullable UpcomingBlocks upcoming;
  private @Nullable RowBlock last;
  private long lastOffset = -1;
  private int missesSinceSeek;
  private int uncachedStreak;

  RowBlocks(CachedFile file, KeyRanges wanted) {
    this.file = file;
    this.wanted = wanted;
  }

  void startRange() {
    missesSinceSeek = 0;
    uncachedStreak = 0;
    upcoming = null;
  }

  /**
   * The block that an index points at. Those after it may be read ahead, as far as a range goes.
   */
  RowBlock at(IndexCursor index, @Nullable KeyRange ahead) throws IOException {
    if (index.offset() != lastOffset) {
      last = find(index, ahead);
      lastOffset = index.offset();
    }
    RowBlock block = requireNonNull(last);
    if (ahead != null && uncachedStreak >= LONG_SCAN) {
      if (upcoming == null) {
        upcoming = new UpcomingBlocks(file, requireNonNull(reader), wanted, ahead);
      }
      upcoming.startAfter(index, block.heapBytes());
    }
    return block;
  }

  private RowBlock find(IndexCursor index, @Nullable KeyRange ahead) throws IOException {
    BlockCache.Key key = file.keyOf(index.offset());
    if (file.user.cache.find(key, file.inMemory) instanceof RowBlock found) {
      file.user.hits.increment();
      uncachedStreak = 0;
      return found;
    }
    file.user.misses.increment();
    missesSinceSeek++;
    uncachedStreak++;
    RowBlock decoded = upcoming == null ? null : upcoming.take(key.offset());
    return decoded != null ? decoded : read(key, index, ahead);
  }

  private RowBlock read(BlockCache.Key key, IndexCursor index, @Nullable KeyRange ahead)
      throws IOException {
    reader = reader == null ? new RowBlockReader(file) : reader;
    boolean scanning = missesSinceSeek > MOST_ADMITTED;
    if (scanning && ahead != null) {
      reader.ahead.fetch(index, ahead);
    }
    ByteView payload = reader.payload(index);
    BlockCache cache = file.user.cache;
    boolean keep =
        cache.couldHold(payload.length())
            && (file.inMemory || cache.takesAtOnce() || (!scanning && cache.missesAgain(key)));
    RowBlock block = reader.decode(payload, index, wanted, keep);
    if (keep) {
      cache.put(key, block, file.inMemory);
      uncachedStreak = 0;
    }
    return block;
  }
}
