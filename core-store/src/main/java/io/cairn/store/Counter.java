package io.cairn.store;

/** What an open table counts. The first are totals since it was opened; the last are levels. */
public enum Counter {
  /** Rows that gets have asked for. */
  GETS,
  SCANS,
  /** Data blocks that were found in the cache. */
  CACHE_HITS,
  /** Data blocks that were read from their files. */
  CACHE_MISSES,
  /** Stored bytes that gets and scans have read. */
  BYTES_READ,
  /** Files that a bloom filter kept a get from reading. */
  BLOOM_SKIPS,
  /** Files that a read left out for their timestamps. */
  TIME_SKIPS,
  /** Rows that secondary indexes led typed scans to. */
  INDEX_ROWS,
  /** Puts and deletes that were written, increments and appends among them. */
  MUTATIONS,
  LOG_BYTES,
  /** Each serves all the writes that were waiting. */
  LOG_SYNCS,
  LOG_FILES,
  /** Rows that were read back from the log. */
  REPLAYED_ROWS,
  FLUSHES,
  COMPACTIONS,
  SPLITS,
  /** Writes that had to wait for a flush or a compaction. */
  STALLS,
  STALLED_MILLIS,
  /** Flushes and compactions that failed in the background, and will be tried again. */
  BACKGROUND_FAILURES,

  MEMSTORE_BYTES,
  FILES,
  /** Of all the tables that share the cache. */
  CACHE_BYTES,
  /** Of all the tables that share the cache. */
  CACHE_EVICTIONS
}
