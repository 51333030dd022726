package io.cairn.parquet;

import io.cairn.cell.ByteBuilder;
import io.cairn.schema.ColumnVector;
import org.apache.parquet.column.statistics.Statistics;

/**
 * Encodes one physical type, a page at a time. The values of a page are those of a vector at the
 * first {@code count} positions listed in {@code rows}; none is NULL.
 */
interface ValueEncoder {
  void writePlain(ColumnVector values, int[] rows, int count, ByteBuilder out);

  /** Fills {@code ids}, adding to the dictionary the values that are new. */
  void lookUp(ColumnVector values, int[] rows, int count, ValueDictionary dictionary, int[] ids);

  /** Records the least and the greatest value of a page that is not empty. */
  void addBounds(ColumnVector values, int[] rows, int count, Statistics<?> statistics);
}
