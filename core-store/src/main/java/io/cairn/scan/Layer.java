package io.cairn.scan;

import io.cairn.cell.Bisection;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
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
  /** The layer of a table's writes that are in no file yet. */
  public static final Layer NEWEST =
      new Layer(
          Precedence.ofRank(Long.MAX_VALUE),
          OptionalLong.of(0),
          OptionalLong.empty(),
          List.of(),
          false);

  /** Whether a qualifier is among the {@link #replaced}. */
  boolean replaces(ByteView qualifier) {
    return Bisection.find(replaced, 0, qualifier) >= 0;
  }

  /** Whether a cell of this file comes before one of another that has the same key. */
  boolean winsOver(long cellSequence, Layer other, long otherCellSequence) {
    long own = sequence.orElse(cellSequence);
    long others = other.sequence.orElse(otherCellSequence);
    return own != others ? own > others : outranks(other);
  }

  boolean outranks(Layer other) {
    return precedence.compareTo(other.precedence) > 0;
  }
}
