package io.cairn.hfile;

/** How cells are laid out in a data block. The names are HBase's. */
public enum BlockEncoding {
  NONE(0),
  PREFIX(2),
  DIFF(3),
  FAST_DIFF(4),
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
