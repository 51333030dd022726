package io.cairn.hfile;

import static io.cairn.hfile.Format.check;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.KeyRange;
import java.io.IOException;
import java.util.Optional;

/**
 * A file's bloom filter on rows, their prefixes or columns. Its chunks are bare bit arrays, which a
 * meta block lists:
 *
 * <pre>
 * i32 version, i64 bytes, i32 hash count, i32 hash type, i64 keys, i64 capacity, i32 chunk count,
 * vlong length and name of a comparator, root index of the chunks by their first keys
 * </pre>
 */
final class BloomFilter {
  static final int VERSION = 3;

  private static final int MOST_HASHES = 1 << 10;

  private final IndexBlock chunks;
  private final int hashCount;
  private final int prefixLength;

  private BloomFilter(IndexBlock chunks, int hashCount, int prefixLength) {
    this.chunks = chunks;
    this.hashCount = hashCount;
    this.prefixLength = prefixLength;
  }

  /** Empty for a kind of filter that Cairn cannot ask. To do without one is always safe. */
  static Optional<BloomFilter> read(ByteView meta, FileInfo info) {
    String type = info.choice(FileInfo.BLOOM_TYPE);
    boolean wholeRows = type.equals(BloomType.ROW.name()) || type.equals(BloomType.ROWCOL.name());
    long prefixLength = wholeRows ? Cell.MAX_ROW_LENGTH : 0;
    if (type.equals(BloomType.ROWPREFIX_FIXED_LENGTH.name())) {
      prefixLength = info.number(FileInfo.BLOOM_PREFIX_LENGTH).orElse(0);
    }
    return prefixLength < 1 || prefixLength > Cell.MAX_ROW_LENGTH
        ? Optional.empty()
        : read(meta, (int) prefixLength);
  }

  /** Empty if the filter has a version or a hash that Cairn does not know. */
  static Optional<BloomFilter> read(ByteView meta, int prefixLength) {
    ByteReader in = ByteReader.of(meta);
    if (in.readInt() != VERSION) {
      return Optional.empty();
    }
    in.skip(Long.BYTES);
    int hashCount = in.readInt();
    check(hashCount > 0 && hashCount <= MOST_HASHES, "has a bad count of hashes");
    if (in.readInt() != BloomHash.MURMUR) {
      return Optional.empty();
    }
    in.skip(2 * Long.BYTES);
    int chunkCount = in.readInt();
    in.skip(in.readVLength());
    IndexBlock chunks = IndexBlock.readRoot(in, chunkCount);
    check(!in.hasMore(), "has a bad count of chunks");
    return Optional.of(new BloomFilter(chunks, hashCount, prefixLength));
  }

  /** False only if the file has no row in the range. */
  boolean mayHold(KeyRange range, Loader loader) throws IOException {
    ByteView key = range.start().view();
    key.move(0, Math.min(prefixLength, key.length()));
    boolean oneKey =
        range.isSingleRow()
            || (key.length() == prefixLength
                && range.compareStops(KeyRange.prefix(key.copy())) <= 0);
    return !oneKey || mayHold(chunkOf(key), key, loader);
  }

  /** Negative for a key before the first chunk. */
  private int chunkOf(ByteView key) {
    ByteView firstKey = new ByteView();
    return chunks.lastWhere(entry -> startsBy(entry, key, firstKey));
  }

  private boolean startsBy(int chunk, ByteView key, ByteView firstKey) {
    return chunks.key(chunk, firstKey).compare(key) <= 0;
  }

  /** For a filter of columns, whose chunks are in the order of cells. */
  boolean mayHoldColumn(ByteView row, ByteView qualifier, Loader loader) throws IOException {
    ByteView key = Keys.writeFirst(new ByteBuilder(), row, qualifier).view();
    Cell column = Keys.read(key, new Cell());
    ByteView firstKey = new ByteView();
    Cell first = new Cell();
    int chunk =
        chunks.lastWhere(
            entry -> Keys.read(chunks.key(entry, firstKey), first).compareKey(column) <= 0);
    return mayHold(chunk, key, loader);
  }

  private boolean mayHold(int chunk, ByteView key, Loader loader) throws IOException {
    if (chunk < 0) {
      return false;
    }
    ByteView bits = loader.load(chunks.offset(chunk), chunks.size(chunk));
    return bits.isEmpty() || BloomHash.mayContain(bits, hashCount, key);
  }

  /** Gets the bits of a chunk. */
  interface Loader {
    ByteView load(long offset, int size) throws IOException;
  }

  /** Asks the filter, and keeps the chunk that it read last. */
  final class Probe implements Loader {
    private final BlockReader blocks;
    private final ByteView bits = new ByteView();
    private final ByteView key = new ByteView();
    private final ByteView firstKey = new ByteView();

    private int chunk = -1;
    private long loadedOffset = -1;

    Probe(BlockReader blocks) {
      this.blocks = blocks;
    }

    boolean mayHold(KeyRange range) throws IOException {
      return BloomFilter.this.mayHold(range, this);
    }

    boolean mayHold(ByteView row) throws IOException {
      key.set(row.array(), row.offset(), Math.min(prefixLength, row.length()));
      // Rows come in order, so most are in the chunk of the one before.
      if (chunk < 0
          || !startsBy(chunk, key, firstKey)
          || (chunk + 1 < chunks.count() && startsBy(chunk + 1, key, firstKey))) {
        chunk = chunkOf(key);
      }
      return BloomFilter.this.mayHold(chunk, key, this);
    }

    boolean mayHoldColumn(ByteView row, ByteView qualifier) throws IOException {
      return BloomFilter.this.mayHoldColumn(row, qualifier, this);
    }

    @Override
    public ByteView load(long offset, int size) throws IOException {
      if (offset != loadedOffset) {
        bits.set(blocks.read(offset, size, BlockType.BLOOM_CHUNK));
        loadedOffset = offset;
      }
      return bits;
    }
  }
}
