package io.cairn.hfile;

/** How the blocks of a file are compressed. The names are HBase's. */
public enum Compression {
  /** Blocks are stored as they are. */
  NONE(2),
  /** Small and slow. */
  GZ(1),
  /** Fast. */
  SNAPPY(3),
  /** Fast, and the default. */
  LZ4(4),
  /** Small and fast to read; see {@link ZstdFraming}. */
  ZSTD(6),
  /** Only read. */
  LZO(0),
  /** Only read. */
  BZIP2(5);

  private final int id;

  Compression(int id) {
    this.id = id;
  }

  /** The number in the trailer. */
  int id() {
    return id;
  }

  /** Cairn reads all of these, but does not write LZO or BZIP2. */
  public boolean isWritable() {
    return this != LZO && this != BZIP2;
  }

  /**
   * This codec if Cairn writes it, and otherwise one that every HBase reads.
   *
   * @hidden
   */
  public Compression orWritable() {
    return isWritable() ? this : GZ;
  }
}
