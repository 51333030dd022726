package io.cairn.hfile;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import io.cairn.cell.ByteView;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decoded blocks of any number of files, up to a size. Threads share it.
 *
 * <p>Decoding a whole block costs several times what finding one row in it does. So only the first
 * blocks come in at once, which is enough for a small table. A later one is offered when it is
 * missed twice in a short while, and in a full cache Caffeine then keeps whichever is used more
 * often. Blocks of in-memory families have a cache of their own, which takes up to half of the room
 * from the other.
 */
public final class BlockCache {
  /** A key, a cache node and the headers of a few arrays. */
  private static final int ENTRY_OVERHEAD = 200;

  private static final int BYTES_PER_REMEMBERED_MISS = 128 << 10;
  private static final long MOST_BYTES_AT_ONCE = 64 << 20;

  /** What the cache holds. */
  interface Block {
    int heapBytes();
  }

  /** Bytes that need no decoding: bits of a bloom filter, or a page of a file. */
  record Chunk(ByteView bytes) implements Block {
    @Override
    public int heapBytes() {
      return bytes.length();
    }
  }

  record Key(long file, long offset) {
    @Override
    public int hashCode() {
      return (int) (((offset + (file << 40)) * 0x9E3779B97F4A7C15L) >>> Integer.SIZE);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that && file == that.file && offset == that.offset;
    }
  }

  private final long capacity;
  private final long atOnce;
  private final Part ordinary;
  private final Part inMemory;
  private final AtomicLong lastFile = new AtomicLong();
  private final LongAdder evictions = new LongAdder();

  /** Hashes of blocks that were missed lately. Races here cost one decision at worst. */
  private final int[] misses;

  private volatile int lastWeight;

  private final class Part {
    final AtomicLong bytes = new AtomicLong();
    final Cache<Key, Block> blocks;

    Part(long limit) {
      blocks =
          Caffeine.newBuilder()
              .executor(Runnable::run)
              .maximumWeight(limit)
              .<Key, Block>weigher((key, block) -> weight(block))
              .removalListener(this::removed)
              .build();
    }

    private void removed(@Nullable Key key, @Nullable Block block, RemovalCause cause) {
      bytes.addAndGet(-weight(requireNonNull(block)));
      evictions.add(cause.wasEvicted() ? 1 : 0);
    }
  }

  public BlockCache(long capacity) {
    this(capacity, MOST_BYTES_AT_ONCE);
  }

  /** A cache that takes data blocks at their first miss until it holds {@code atOnce} bytes. */
  public BlockCache(long capacity, long atOnce) {
    this.capacity = capacity;
    this.atOnce = atOnce;
    this.ordinary = new Part(capacity);
    this.inMemory = new Part(capacity / 2);
    this.misses = new int[(int) Math.min(1 << 20, capacity / BYTES_PER_REMEMBERED_MISS + 16)];
  }

  private static int weight(Block block) {
    return block.heapBytes() + ENTRY_OVERHEAD;
  }

  public long bytes() {
    return ordinary.bytes.get() + inMemory.bytes.get();
  }

  public long evictions() {
    return evictions.sum();
  }

  long newFile() {
    return lastFile.incrementAndGet();
  }

  @Nullable Block find(Key key, boolean keptInMemory) {
    return (keptInMemory ? inMemory : ordinary).blocks.getIfPresent(key);
  }

  /** A larger block would be decoded whole only to be dropped at once. */
  boolean couldHold(int bytes) {
    return bytes < capacity;
  }

  /** Whether a block comes in at its first miss: one like the last would push no other out. */
  boolean takesAtOnce() {
    return bytes() < Math.min(atOnce, capacity - Math.max(capacity / 16, lastWeight));
  }

  /** Whether half of the cache would still be free with so many more bytes. */
  boolean hasSpareRoom(int more) {
    return bytes() + more <= capacity / 2;
  }

  /** Notes a miss, and says whether the same block has had another lately. */
  boolean missesAgain(Key key) {
    int hash = key.hashCode();
    int slot = (hash >>> 1) % misses.length;
    boolean again = misses[slot] == hash;
    misses[slot] = again ? 0 : hash;
    return again;
  }

  void put(Key key, Block block, boolean keptInMemory) {
    Part part = keptInMemory ? inMemory : ordinary;
    int weight = weight(block);
    lastWeight = weight;
    part.bytes.addAndGet(weight);
    part.blocks.put(key, block);
    if (keptInMemory) {
      shareRoom();
    }
  }

  /** Drops the blocks of files that are no longer read. */
  public void forget(Collection<CachedFile> files) {
    Set<Long> ids = files.stream().map(CachedFile::id).collect(Collectors.toSet());
    if (!ids.isEmpty()) {
      ordinary.blocks.asMap().keySet().removeIf(key -> ids.contains(key.file()));
      inMemory.blocks.asMap().keySet().removeIf(key -> ids.contains(key.file()));
      shareRoom();
    }
  }

  private void shareRoom() {
    long room = capacity - Math.min(capacity / 2, inMemory.bytes.get());
    ordinary.blocks.policy().eviction().orElseThrow().setMaximum(room);
  }
}
