package io.cairn.hfile;

/** What a file's bloom filter is asked about. The names are HBase's. */
public enum BloomType {
  /** The file has no bloom filter. */
  NONE,
  /** A row. */
  ROW,
  /** A row and a qualifier. */
  ROWCOL,
  /** The first bytes of a row. */
  ROWPREFIX_FIXED_LENGTH
}
