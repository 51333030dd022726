package io.cairn.parquet;

import io.cairn.cell.ByteString;
import io.cairn.error.Names;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one column that a mapping has left out of an export.
 *
 * @param qualifier null for all those of the family that are not listed
 */
public record UnmappedColumn(String family, @Nullable ByteString qualifier, long cells) {
  /** The column as a mapping names it. */
  public String name() {
    return Names.printable(family) + ":" + (qualifier == null ? " (others)" : qualifier);
  }
}
