package io.cairn.hfile;

/** How cells are laid out in a data block. The names are HBase's. */
public enum BlockEncoding {
  /** Whole cells. */
  NONE(0),
  /** A key leaves out the bytes that it shares with the one before. */
  PREFIX(2),
  /** The same, and the family, lengths and type that repeat. */
  DIFF(3),
  /** The same, and a value that repeats. */
  FAST_DIFF(4),
  /** Whole cells, and the offset of each row. */
  ROW_INDEX_V1(7);

  private final int id;

  BlockEncoding(int id) {
    this.id = id;
  }

  /** The number that begins each block, except under {@link #NONE}. */
  int id() {
    return id;
  }

  BlockType blockType() {
    return this == NONE ? BlockType.DATA : BlockType.ENCODED_DATA;
  }
}
