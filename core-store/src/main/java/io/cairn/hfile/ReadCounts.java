package io.cairn.hfile;

/** What the cursors of one thread have read. */
public final class ReadCounts {
  long files;
  long blocks;
  long bytes;
  long bloomSkips;

  /** The cursors that were made. */
  public long files() {
    return files;
  }

  /** The data blocks that were decoded. */
  public long blocks() {
    return blocks;
  }

  /** The stored bytes of data blocks that were fetched, some perhaps ahead of need. */
  public long bytes() {
    return bytes;
  }

  /** The data blocks that a bloom filter saved. */
  public long bloomSkips() {
    return bloomSkips;
  }
}
