package io.cairn.hfile;

/** What the cursors of one thread have read. */
public final class ReadCounts {
  private long files;
  long blocks;
  long bytes;
  long reads;
  long bloomSkips;
  private long candidates;

  /** The files that were opened. */
  public long files() {
    return files;
  }

  public void addFile() {
    files++;
  }

  /** The data blocks that were decoded. */
  public long blocks() {
    return blocks;
  }

  /** The stored bytes of data blocks that were fetched, some perhaps ahead of need. */
  public long bytes() {
    return bytes;
  }

  /** The reads that fetched those bytes: one for each block of a get, and few for a scan. */
  public long reads() {
    return reads;
  }

  /** The rows that secondary indexes led to, some of which may no longer match. */
  public long candidates() {
    return candidates;
  }

  public void addCandidates(int rows) {
    candidates += rows;
  }

  /** The data blocks that a bloom filter saved. */
  public long bloomSkips() {
    return bloomSkips;
  }
}
