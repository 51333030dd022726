package io.cairn.write;

/** What a NULL does to the older values of its column. */
public enum Nulls {
  /** It leaves them. */
  KEEP,
  /** It hides them, as far as Cairn reads them, and costs no cell. */
  CLEAR,
  /** It hides them with a {@code DeleteColumn} marker, which HBase heeds too. */
  MARK
}
