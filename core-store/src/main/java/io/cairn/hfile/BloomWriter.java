package io.cairn.hfile;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds a bloom filter in chunks, each for a run of keys, sized as HBase sizes them: for one false
 * positive in a hundred lookups. The meta block is described in {@link BloomFilter}.
 */
final class BloomWriter {
  private static final int CHUNK_SIZE = 128 << 10;

  private record Chunk(ByteString firstKey, ByteView bits) {}

  private final int hashCount;
  private final int chunkCapacity;
  private final ByteString comparator;
  private final IndexBlock index = new IndexBlock();
  private final List<Chunk> unwritten = new ArrayList<>();
  private final ByteBuilder lastKey = new ByteBuilder();
  private byte[] bits = {};
  private ByteString firstKey = ByteString.EMPTY;
  private int chunkKeys;
  private long totalKeys;
  private long totalCapacity;
  private long totalBytes;

  private BloomWriter(int hashCount, int chunkCapacity, String comparator) {
    this.hashCount = hashCount;
    this.chunkCapacity = chunkCapacity;
    this.comparator = ByteString.utf8(comparator);
  }

  /** For rows, or their prefixes. */
  static BloomWriter ofRows() {
    return new BloomWriter(7, 109_306, "");
  }

  /**
   * For keys from {@link Keys#writeFirst}. A lookup probes twice, so each must err half as often.
   */
  static BloomWriter ofColumns() {
    return new BloomWriter(8, 95_069, "org.apache.hadoop.hbase.CellComparatorImpl");
  }

  boolean isEmpty() {
    return totalKeys == 0;
  }

  ByteString lastKey() {
    return lastKey.copy();
  }

  /** Adds a key unless it repeats the last. */
  void add(ByteView key) {
    if (totalKeys > 0 && key.contentEquals(lastKey.view())) {
      return;
    }
    if (chunkKeys == 0) {
      bits = new byte[CHUNK_SIZE];
      firstKey = key.copy();
    }
    BloomHash.add(bits, hashCount, key);
    lastKey.clear().put(key);
    totalKeys++;
    if (++chunkKeys == chunkCapacity) {
      finishChunk();
    }
  }

  /** Ends the current chunk, folded in half for as long as it has twice the room that it needs. */
  void finishChunk() {
    if (chunkKeys == 0) {
      return;
    }
    int size = CHUNK_SIZE;
    int capacity = chunkCapacity;
    for (; size > 1 && capacity > 2 * chunkKeys; capacity /= 2) {
      size /= 2;
      for (int i = 0; i < size; i++) {
        bits[i] |= bits[size + i];
      }
    }
    unwritten.add(new Chunk(firstKey, new ByteView().set(bits, 0, size)));
    totalBytes += size;
    totalCapacity += capacity;
    chunkKeys = 0;
  }

  /** Writes the chunks that are finished. */
  void writeChunks(BlockWriter blocks) throws IOException {
    for (Chunk chunk : unwritten) {
      long offset = blocks.offset();
      index.add(offset, blocks.write(BlockType.BLOOM_CHUNK, chunk.bits()), chunk.firstKey().view());
    }
    unwritten.clear();
  }

  /** Writes the meta block, unless the filter is empty. */
  void writeMeta(BlockWriter blocks, BlockType type) throws IOException {
    if (!isEmpty()) {
      ByteBuilder out = new ByteBuilder().putInt(BloomFilter.VERSION).putLong(totalBytes);
      out.putInt(hashCount).putInt(BloomHash.MURMUR).putLong(totalKeys).putLong(totalCapacity);
      VLong.write(out.putInt(index.count()), comparator.length());
      blocks.write(type, index.writeAsRoot(out.put(comparator)).view());
    }
  }
}
