package io.cairn.api;

import io.cairn.cell.ByteString;

/** Reads one row. */
public final class Get extends Query<Get> implements Operation {
  private final ByteString row;

  /** Asks for the newest version of every column of a row. */
  public Get(byte[] row) {
    this.row = Mutation.copy(row);
  }

  /** The same for a key that a read has returned. */
  public Get(ByteString row) {
    this(row.array());
  }

  /** The same for a key of text. */
  public Get(String row) {
    this.row = ByteString.utf8(row);
  }

  /** A get that can be changed apart from this one. */
  public Get copy() {
    return copyInto(new Get(row));
  }

  @Override
  public ByteString row() {
    return row;
  }

  @Override
  Get self() {
    return this;
  }
}
