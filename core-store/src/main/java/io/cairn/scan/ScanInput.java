package io.cairn.scan;

import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRange;
import java.io.IOException;

/** Sorted cells of one family, opened only when a scan gets near them. */
public interface ScanInput {
  /** A range that holds all the rows. Inputs whose ranges are apart are never compared. */
  KeyRange range();

  /** Opens the cells, which the caller then owns. */
  Opened open() throws IOException;

  /** An open input. Errors call it {@code name}; its cursor refills one {@code Cell} instance. */
  record Opened(String name, CellCursor cells, Layer layer) {}
}
