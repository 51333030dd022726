package io.cairn.hfile;

import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;

/** One table's use of a block cache: its counters, and the codecs that its reads share. */
public final class CacheUser implements AutoCloseable {
  final BlockCache cache;
  final LongAdder hits = new LongAdder();
  final LongAdder misses = new LongAdder();
  final LongAdder bytesRead = new LongAdder();
  final LongAdder bloomSkips = new LongAdder();
  private final Map<Compression, Queue<Codec>> idleCodecs = new ConcurrentHashMap<>();
  private volatile boolean closed;

  public CacheUser(BlockCache cache) {
    this.cache = cache;
  }

  /** Data blocks that were found in the cache. */
  public long hits() {
    return hits.sum();
  }

  /** Data blocks that were read from their files. */
  public long misses() {
    return misses.sum();
  }

  public long bytesRead() {
    return bytesRead.sum();
  }

  /** Files that a bloom filter kept a get from reading. */
  public long bloomSkips() {
    return bloomSkips.sum();
  }

  /** A codec that threads may share and nobody closes: it borrows a real one for each block. */
  Codec sharedCodec(Compression compression) {
    Queue<Codec> idle =
        idleCodecs.computeIfAbsent(compression, it -> new ConcurrentLinkedQueue<>());
    return (stored, size, scratch) -> {
      Codec waiting = idle.poll();
      Codec codec = waiting == null ? Codec.of(compression, ZstdFraming.BLOCK) : waiting;
      try {
        return codec.decompress(stored, size, scratch);
      } finally {
        idle.add(codec);
        // A block that was begun ahead of a scan can outlast the table.
        if (closed) {
          close();
        }
      }
    };
  }

  @Override
  public void close() {
    closed = true;
    for (Queue<Codec> idle : idleCodecs.values()) {
      for (Codec codec = idle.poll(); codec != null; codec = idle.poll()) {
        codec.close();
      }
    }
  }
}
