package io.cairn.write;

/** What a write does with rows that share a key and a timestamp. */
public enum Duplicates {
  /** Rows that differ fail the write; copies of one row count as duplicates. */
  ERROR,
  /** The earliest in the input wins. */
  FIRST,
  /** The latest in the input wins. */
  LAST,
  /** The greatest value of a column wins, then the latest in the input. */
  LATEST,
  /** Each column takes the latest cell that the input has for it, as puts into HBase would. */
  MERGE
}
