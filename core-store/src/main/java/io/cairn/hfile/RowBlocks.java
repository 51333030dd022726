package io.cairn.hfile;

import io.cairn.cell.ByteBuilder;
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

  private static final int LONGEST_READ = 256 << 10;

  private final CachedFile file;
  private final KeyRanges wanted;
  private @Nullable Reading reading;
  private @Nullable RowBlock last;
  private long lastOffset = -1;
  private int missesSinceSeek;

  /** What only a miss needs. */
  private record Reading(BlockReader blocks, BlockDecoder decoder, ByteBuilder buffer) {}

  RowBlocks(CachedFile file, KeyRanges wanted) {
    this.file = file;
    this.wanted = wanted;
  }

  void startRange() {
    missesSinceSeek = 0;
  }

  /**
   * The block that an index points at. Those after it may be read ahead, as far as a range goes.
   */
  RowBlock at(IndexCursor index, @Nullable KeyRange ahead) throws IOException {
    RowBlock block = inMemory(index);
    return block != null ? block : read(index, ahead);
  }

  /** The same block, if that takes no reading. */
  private @Nullable RowBlock inMemory(IndexCursor index) {
    long offset = index.offset();
    if (offset != lastOffset) {
      if (!(file.user.cache.find(file.keyOf(offset), file.inMemory) instanceof RowBlock found)) {
        return null;
      }
      file.user.hits.increment();
      last = found;
      lastOffset = offset;
    }
    return last;
  }

  private RowBlock read(IndexCursor index, @Nullable KeyRange ahead) throws IOException {
    BlockCache.Key key = file.keyOf(index.offset());
    CacheUser user = file.user;
    CellFormat format = file.layout.format();
    if (reading == null) {
      BlockReader blocks = new BlockReader(file.file, file.codec);
      reading = new Reading(blocks, format.newDecoder(), new ByteBuilder(256));
    }
    user.misses.increment();
    boolean scanning = ++missesSinceSeek > MOST_ADMITTED;
    if (!reading.blocks().holds(key.offset(), index.size())) {
      int limit = (int) Math.min(LONGEST_READ, (long) missesSinceSeek * index.size());
      int size = scanning && ahead != null ? index.sizeOfRun(ahead, limit) : index.size();
      reading.blocks().fetch(key.offset(), size);
      user.bytesRead.add(size);
    }
    ByteView payload =
        reading.blocks().read(key.offset(), index.size(), format.encoding().blockType());
    boolean keep =
        user.cache.couldHold(payload.length())
            && (file.inMemory
                || user.cache.takesAtOnce()
                || (!scanning && user.cache.missesAgain(key)));
    RowBlock block;
    try {
      reading.decoder().start(payload);
      KeyRanges rows = keep ? KeyRanges.ALL : wanted;
      reading.buffer().clear().reserve(keep ? payload.length() * 3 / 2 : 0);
      block = RowBlock.decode(reading.decoder(), index, rows, file.stamp, reading.buffer(), keep);
    } catch (MalformedException | IndexOutOfBoundsException e) {
      throw MalformedException.inBlock(file.file, key.offset(), e);
    }
    if (keep) {
      user.cache.put(key, block, file.inMemory);
    }
    last = block;
    lastOffset = key.offset();
    return block;
  }
}
