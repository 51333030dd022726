package io.cairn.store;

/** What an open table counts. The first are totals since it was opened; the last are levels. */
public enum Counter {
  /** Rows that gets have asked for. */
  GETS,
  /** Scans that were begun. */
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
  /** Bytes that were written to the log. */
  LOG_BYTES,
  /** Each serves all the writes that were waiting. */
  LOG_SYNCS,
  /** Log files that were begun. */
  LOG_FILES,
  /** Rows that were read back from the log. */
  REPLAYED_ROWS,
  /** Memstores that were written as HFiles. */
  FLUSHES,
  /** Compactions that this table's writer has committed. */
  COMPACTIONS,
  /** Splits that this table's writer has committed. */
  SPLITS,
  /** Writes that had to wait for a flush or a compaction. */
  STALLS,
  /** How long writes have waited so, in all. */
  STALLED_MILLIS,
  /** Flushes and compactions that failed in the background, and will be tried again. */
  BACKGROUND_FAILURES,

  /** The heap that unflushed writes take. */
  MEMSTORE_BYTES,
  /** The HFiles of the newest version. */
  FILES,
  /** Of all the tables that share the cache. */
  CACHE_BYTES,
  /** Of all the tables that share the cache. */
  CACHE_EVICTIONS
}
