package io.cairn.store;

import static java.util.Objects.requireNonNull;

import io.cairn.hfile.BlockCache;
import io.cairn.hfile.CacheUser;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** The totals that threads add to. */
final class Counters {
  private final Map<Counter, LongAdder> totals = new EnumMap<>(Counter.class);

  Counters() {
    Arrays.stream(Counter.values()).forEach(counter -> totals.put(counter, new LongAdder()));
  }

  void add(Counter counter, long amount) {
    requireNonNull(totals.get(counter)).add(amount);
  }

  long get(Counter counter) {
    return requireNonNull(totals.get(counter)).sum();
  }

  Map<Counter, Long> snapshot(View view, CacheUser reads, BlockCache cache) {
    Map<Counter, Long> all = new EnumMap<>(Counter.class);
    for (Counter counter : Counter.values()) {
      all.put(
          counter,
          switch (counter) {
            case CACHE_HITS -> reads.hits();
            case CACHE_MISSES -> reads.misses();
            case BYTES_READ -> reads.bytesRead() + get(counter);
            case BLOOM_SKIPS -> reads.bloomSkips();
            case MEMSTORE_BYTES -> view.memstoreBytes();
            case FILES -> (long) view.version().slices().size();
            case CACHE_BYTES -> cache.bytes();
            case CACHE_EVICTIONS -> cache.evictions();
            default -> get(counter);
          });
    }
    return Collections.unmodifiableMap(all);
  }
}
