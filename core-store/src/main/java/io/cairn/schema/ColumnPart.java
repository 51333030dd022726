package io.cairn.schema;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.KeyRanges;
import java.util.Optional;

/** A key part that holds the value of one column. */
sealed interface ColumnPart extends KeyPart permits OrderedPart, ReversedPart, MappedPart {
  /** The position of the part's column in the schema. */
  int column();

  void encode(ColumnVector values, int row, ByteBuilder key);

  int decode(ByteView key, int position, ColumnVector values, int row);

  @Override
  default void encode(ColumnBatch batch, int row, ByteBuilder key) {
    encode(batch.vector(column()), row, key);
  }

  @Override
  default int decode(ByteView key, int position, ColumnVector[] vectors, int row) {
    return decode(key, position, vectors[column()], row);
  }

  /** The part for the first value of a vector. */
  default ByteString bytesOf(ColumnVector value) {
    ByteBuilder key = new ByteBuilder();
    encode(value, 0, key);
    return key.copy();
  }

  /** Whether every key with the vector's first value holds just the bytes that encoding gives. */
  default boolean hasOneForm(ColumnVector value) {
    return true;
  }

  /**
   * Of the keys that begin with this part, exactly those whose value is not less than the vector's
   * first; or nothing, if ranges cannot tell them from the others.
   */
  Optional<KeyRanges> atLeast(ColumnVector value);
}
