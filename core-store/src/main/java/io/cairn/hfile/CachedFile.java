package io.cairn.hfile;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.RowCursor;
import io.cairn.fs.PositionedInput;
import java.io.IOException;
import java.util.Collection;
import java.util.NavigableSet;
import java.util.OptionalLong;

/**
 * An HFile whose data, index and bloom blocks are read through a {@link BlockCache}. Threads may
 * share it. It does not own its input.
 */
public final class CachedFile {
  private static final int LONG_STREAK = 8;

  final PositionedInput file;
  final FileLayout layout;
  final CacheUser user;
  final Codec codec;
  final OptionalLong stamp;
  final boolean inMemory;
  final ByteString afterLastRow;
  private final long id;

  /** How many gets in a row have found their rows here. Races cost a little time at worst. */
  private int streak;

  private final IndexCursor.Loader indexLoader = this::indexBlock;
  private final BloomFilter.Loader bloomLoader = this::bloomChunk;

  /**
   * @param stamp stands for the timestamp of every cell
   * @param inMemory whether the file's family has first call on the cache
   */
  public CachedFile(HFileReader reader, CacheUser user, OptionalLong stamp, boolean inMemory) {
    this.id = user.cache.newFile();
    this.file = new CachedInput(reader.input(), user, id);
    this.layout = reader.layout();
    this.user = user;
    this.codec = user.sharedCodec(reader.compression());
    this.stamp = stamp;
    this.inMemory = inMemory;
    this.afterLastRow = reader.lastRow().successor();
  }

  long id() {
    return id;
  }

  /**
   * A cursor that will only be asked for some of the {@code wanted} rows.
   *
   * @param qualifiers if any are given, a row that fills many blocks may lack other columns
   */
  public RowCursor rows(KeyRanges wanted, NavigableSet<ByteString> qualifiers, boolean reversed) {
    return new CachedRows(this, wanted, qualifiers, reversed);
  }

  IndexCursor newIndexCursor() {
    return new IndexCursor(indexLoader, layout.root(), layout.trailer().indexLevels());
  }

  BlockCache.Key keyOf(long offset) {
    return new BlockCache.Key(id, offset);
  }

  /**
   * Whether gets find their rows so often that the bloom filter is not worth asking: a chunk of it
   * is larger than a data block, and takes room in the cache.
   */
  boolean expectsRows() {
    return streak >= LONG_STREAK;
  }

  void noteGet(boolean found) {
    int next = found ? Math.min(streak + 1, LONG_STREAK) : 0;
    if (next != streak) {
      streak = next;
    }
  }

  /** False only if the file has no row in the range. */
  boolean mayHold(KeyRange range) throws IOException {
    if (layout.bloom().isEmpty() || layout.bloom().get().mayHold(range, bloomLoader)) {
      return true;
    }
    user.bloomSkips.increment();
    return false;
  }

  /** False only if the file has no cell in these columns of a row, and no marker for the family. */
  public boolean mayHoldColumns(ByteString row, Collection<ByteString> qualifiers)
      throws IOException {
    BloomFilter filter = layout.columnBloom().orElse(null);
    if (filter == null || filter.mayHoldColumn(row.view(), new ByteView(), bloomLoader)) {
      return true;
    }
    for (ByteString qualifier : qualifiers) {
      if (filter.mayHoldColumn(row.view(), qualifier.view(), bloomLoader)) {
        return true;
      }
    }
    user.bloomSkips.increment();
    return false;
  }

  private IndexBlock indexBlock(long offset, int size, BlockType type) throws IOException {
    if (user.cache.find(keyOf(offset), inMemory) instanceof IndexBlock found) {
      return found;
    }
    IndexBlock block = IndexBlock.load(new BlockReader(file, codec), offset, size, type);
    user.cache.put(keyOf(offset), block, inMemory);
    return block;
  }

  private ByteView bloomChunk(long offset, int size) throws IOException {
    if (user.cache.find(keyOf(offset), inMemory) instanceof BlockCache.Chunk found) {
      return found.bytes();
    }
    ByteView bits =
        new BlockReader(file, codec).read(offset, size, BlockType.BLOOM_CHUNK).copy().view();
    user.cache.put(keyOf(offset), new BlockCache.Chunk(bits), inMemory);
    return bits;
  }
}
