package io.cairn.scan;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import java.util.List;
import java.util.OptionalLong;

/**
 * How one file's cells take part in a merge.
 *
 * @param sequence stands for the sequence of every cell when keys are equal
 * @param stamp stands for the timestamp of every cell, all of which have the same one on disk
 * @param replaced sorted qualifiers: in each row of the file, those without a cell are cleared
 * @param plain a read of this file alone would return every cell of it
 */
public record Layer(
    Precedence precedence,
    OptionalLong sequence,
    OptionalLong stamp,
    List<ByteString> replaced,
    boolean plain) {
  /** Whether a cell of this layer comes before one of another layer that has the same key. */
  boolean winsOver(Cell cell, Layer other, Cell otherCell) {
    long own = sequence.orElse(cell.sequence());
    long others = other.sequence.orElse(otherCell.sequence());
    return own != others ? own > others : precedence.compareTo(other.precedence) > 0;
  }
}
