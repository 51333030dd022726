package io.cairn.scan;

import io.cairn.cell.Cell;
import java.io.Closeable;
import java.io.IOException;

/**
 * Says which of a family's markers take effect. It is asked, in the order of rows, only about one
 * that follows a put of the empty qualifier which the read had no room for.
 */
public interface FamilyMarkers extends Closeable {
  /** Every marker takes effect. */
  FamilyMarkers ALL = marker -> true;

  /** For a marker that deletes a family, or a version of it. */
  boolean takesEffect(Cell marker) throws IOException;

  @Override
  default void close() throws IOException {}
}
