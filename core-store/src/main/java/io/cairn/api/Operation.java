package io.cairn.api;

import io.cairn.cell.ByteString;

/** A request about one row, which a batch can hold. */
public sealed interface Operation permits Get, Mutation {
  /** The row's key. */
  ByteString row();
}
