package io.cairn.hfile;

import static io.cairn.hfile.Format.check;

import io.cairn.cell.Bisection;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.RowRun;

/**
 * Reads what {@link RowIndexEncoder} writes. The index spares it all comparing of rows in a scan.
 */
final class RowIndexDecoder extends PlainDecoder {
  private final ByteView probe = new ByteView();
  private int firstCell;
  private int rowCount;
  private int nextRow;
  private int nextRowStart;

  RowIndexDecoder(CellFormat format) {
    super(format);
  }

  @Override
  void decodeFirst() {
    firstCell = position;
    int cellsSize = Bytes.getInt(bytes, end - Integer.BYTES);
    skip(cellsSize);
    rowCount = readInt();
    check(rowCount > 0 && end - position == Integer.BYTES * (rowCount + 1L), "has a bad row index");
    position = firstCell;
    end = firstCell + cellsSize;
    setNextRow(1);
    super.decodeFirst();
  }

  @Override
  boolean decodeNext() {
    boolean startsRow = position >= nextRowStart;
    if (startsRow) {
      check(position == nextRowStart, "has a bad row index");
      setNextRow(nextRow + 1);
    }
    decode(startsRow);
    return startsRow;
  }

  @Override
  void takeRows(RowRun run) {
    super.takeRows(run);
    setNextRow(nextRow + run.rows());
  }

  @Override
  void approach(ByteView target) {
    setNextRow(Bisection.skipWhile(nextRow, rowCount, index -> rowAt(index).compare(target) < 0));
    position = nextRowStart;
  }

  private ByteView rowAt(int index) {
    int start = rowStart(index);
    check(start >= position && start < end, "has a bad row index");
    return Keys.toRow(probe.set(bytes, start + LENGTHS, end - start - LENGTHS));
  }

  private void setNextRow(int index) {
    nextRow = index;
    nextRowStart = rowStart(index);
  }

  /** The size of the cells follows the last offset, and serves as the start of the row after. */
  private int rowStart(int index) {
    return firstCell + Bytes.getInt(bytes, end + Integer.BYTES * (index + 1));
  }
}
