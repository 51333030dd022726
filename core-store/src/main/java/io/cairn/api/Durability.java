package io.cairn.api;

/** How far a write has come when it is acknowledged. The levels are HBase's, weakest first. */
public enum Durability {
  /** To memory. It is lost if the process dies before a flush, and until then only it sees it. */
  SKIP_WAL,
  /** To memory, and into the log within a second. */
  ASYNC_WAL,
  /** To the operating system, or to HDFS's data nodes: it outlives the process. */
  SYNC_WAL,
  /** To the disk: it outlives a power cut. */
  FSYNC_WAL
}
