package io.cairn.cli.print;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prints rows as they come, in bounded memory. A value is one that {@link
 * io.cairn.schema.ColumnVector#getObject} returns, or a list of such values; anything else is
 * printed as its {@code toString}.
 */
public interface RowPrinter {
  void print(List<? extends @Nullable Object> row) throws IOException;

  /** Writes what is still held back. The output stays open. */
  void finish() throws IOException;
}
