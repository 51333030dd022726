package io.cairn.mirror;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRange;
import io.cairn.scan.Layer;
import io.cairn.scan.Precedence;
import io.cairn.scan.ScanInput;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;

/**
 * Empty cells that take the place of a part's values in a merge with its changes. Whatever hides a
 * stand-in would hide the cell that it stands for, so the rules of reading are not written twice.
 */
final class StandIns implements ScanInput, CellCursor {
  private static final Layer BELOW_ALL =
      new Layer(Precedence.ofRank(0), OptionalLong.of(0), OptionalLong.empty(), List.of(), false);

  private final ChangedKeys keys;
  private final BitSet rows;
  private final List<ByteString> qualifiers;
  private final Cell cell = new Cell();
  private int row = -1;
  private int column;

  /** A cell in each of some sorted columns of one family, for each of the chosen keys. */
  StandIns(
      ChangedKeys keys, BitSet rows, ByteString family, List<ByteString> qualifiers, long time) {
    this.keys = keys;
    this.rows = rows;
    this.qualifiers = qualifiers;
    this.column = qualifiers.size();
    cell.family().set(family.view());
    cell.setTimestamp(time);
  }

  @Override
  public KeyRange range() {
    return KeyRange.ALL;
  }

  @Override
  public Opened open() {
    return new Opened("the mirror", this, BELOW_ALL);
  }

  @Override
  public boolean next() {
    if (column + 1 < qualifiers.size()) {
      column++;
    } else {
      int next = rows.nextSetBit(row + 1);
      if (next < 0) {
        return false;
      }
      row = next;
      column = 0;
      keys.key(row, cell.row());
    }
    cell.qualifier().set(qualifiers.get(column));
    return true;
  }

  @Override
  public Cell cell() {
    return cell;
  }

  @Override
  public boolean startsRow() {
    return column == 0;
  }

  @Override
  public void close() {}
}
