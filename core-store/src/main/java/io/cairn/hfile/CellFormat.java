package io.cairn.hfile;

/** What a decoder or an encoder must know about all the cells of a file. */
record CellFormat(BlockEncoding encoding, boolean tags, boolean compressedTags, boolean sequences) {
  BlockDecoder newDecoder() {
    return switch (encoding) {
      case NONE -> new PlainDecoder(this);
      case PREFIX -> new PrefixDecoder(this);
      case DIFF -> new DiffDecoder(this);
      case FAST_DIFF -> new FastDiffDecoder(this);
      case ROW_INDEX_V1 -> new RowIndexDecoder(this);
    };
  }

  BlockEncoder newEncoder() {
    return switch (encoding) {
      case NONE -> new PlainEncoder(this);
      case PREFIX -> new PrefixEncoder(this);
      case DIFF -> new DiffEncoder(this);
      case FAST_DIFF -> new FastDiffEncoder(this);
      case ROW_INDEX_V1 -> new RowIndexEncoder(this);
    };
  }
}
