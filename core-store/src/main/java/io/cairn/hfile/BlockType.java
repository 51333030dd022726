package io.cairn.hfile;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.cairn.cell.Bytes;

/** The kinds of block, each with the eight bytes that begin it. */
enum BlockType {
  DATA("DATABLK*"),
  ENCODED_DATA("DATABLKE"),
  LEAF_INDEX("IDXLEAF2"),
  INTERMEDIATE_INDEX("IDXINTE2"),
  ROOT_INDEX("IDXROOT2"),
  META("METABLKc"),
  FILE_INFO("FILEINF2"),
  BLOOM_CHUNK("BLMFBLK2"),
  BLOOM_META("BLMFMET2"),
  DELETE_FAMILY_BLOOM_META("DFBLMET2");

  private final long magic;

  BlockType(String magic) {
    this.magic = Bytes.getLong(magic.getBytes(US_ASCII), 0);
  }

  long magic() {
    return magic;
  }
}
