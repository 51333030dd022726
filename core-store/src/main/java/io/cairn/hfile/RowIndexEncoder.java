package io.cairn.hfile;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.Cell;

/**
 * The encoding ROW_INDEX_V1. Offsets count from the first cell.
 *
 * <pre>u16 id, cells as under NONE, i32 row count, i32 offset of each row, i32 size of the cells
 * </pre>
 */
final class RowIndexEncoder extends PlainEncoder {
  private static final int FIRST_CELL = Short.BYTES;

  private final ByteBuilder offsets = new ByteBuilder();

  RowIndexEncoder(CellFormat format) {
    super(format);
  }

  @Override
  int encodeNext(Cell cell, int keyLength, int shared, byte[] bytes, int at) {
    if (!LastKey.sharesRow(cell, shared)) {
      offsets.putInt(at - FIRST_CELL);
    }
    return super.encodeNext(cell, keyLength, shared, bytes, at);
  }

  @Override
  void complete() {
    int cellsSize = out.length() - FIRST_CELL;
    out.putInt(offsets.length() / Integer.BYTES).put(offsets.view()).putInt(cellsSize);
    offsets.clear();
  }
}
