package io.cairn.hfile;

/** How the blocks of a file are compressed. The names are HBase's. */
public enum Compression {
  NONE(2),
  GZ(1),
  SNAPPY(3),
  LZ4(4),
  ZSTD(6),
  LZO(0),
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

  /** This codec if Cairn writes it, and otherwise one that every HBase reads. */
  public Compression orWritable() {
    return isWritable() ? this : GZ;
  }
}
