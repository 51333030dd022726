package io.cairn.scan;

import io.cairn.cell.ByteString;
import io.cairn.cell.FlatRow;
import io.cairn.cell.KeyRange;

/** The cells that one flat row has in one family, as an input of a merge. */
public record FlatInput(FlatRow row, ByteString family, Layer layer) implements ScanInput {
  @Override
  public KeyRange range() {
    return KeyRange.ALL;
  }

  @Override
  public Opened open() {
    return new Opened("a row in memory", row.cells().within(family), layer);
  }
}
