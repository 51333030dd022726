package io.cairn.api;

import io.cairn.cell.ByteString;

/** Reads one row. */
public final class Get extends Query<Get> implements Operation {
  private final ByteString row;

  public Get(byte[] row) {
    this.row = Mutation.copy(row);
  }

  public Get(ByteString row) {
    this(row.array());
  }

  public Get(String row) {
    this.row = ByteString.utf8(row);
  }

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
