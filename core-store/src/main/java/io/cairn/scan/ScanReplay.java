package io.cairn.scan;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.CellType;
import io.cairn.cell.KeyRange;
import io.cairn.hfile.BlockWalk;
import io.cairn.hfile.HFileReader;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Retraces the moves of HBase's scanner through the files of one store, to learn which family
 * markers it sees.
 *
 * <p>When HBase gives up on a column, it steps blindly over the column's cells for as long as the
 * foremost file is known to have the rest of the row in its current block. Otherwise it seeks: past
 * the column, or in the column of the empty qualifier only past one cell, to spare the family
 * markers that sort there. Stepping does not spare them. A file knows where its block ends from a
 * seek until it steps into the next block.
 *
 * <p>So what HBase sees in a row depends on the rows before. A replay may still begin later than
 * the scan did. It is then unsure of each file until the file is sought in or leaves its block, and
 * says so if that could have mattered.
 */
public final class ScanReplay implements Closeable {
  /**
   * A file that the scan reads.
   *
   * @param half whether it is read through a reference, which never knows where a block ends
   */
  public record Input(HFileReader reader, KeyRange range, Layer layer, boolean half) {}

  private final List<Head> heads = new ArrayList<>();
  private final List<Head> holders = new ArrayList<>();
  private final ColumnEnds ends;
  private final ByteBuilder row = new ByteBuilder();
  private final ByteBuilder qualifier = new ByteBuilder();
  private final Cell seekKey = new Cell();
  // About the current row: whether an unsure file had a say, and whether a marker came after that.
  private boolean guessed;
  private boolean doubtful;

  /**
   * Replays from a row on. The readers stay the caller's.
   *
   * @param scanStartsHere whether HBase's scan began at this row too
   */
  public ScanReplay(List<Input> inputs, ReadRules rules, ByteString start, boolean scanStartsHere)
      throws IOException {
    ends = new ColumnEnds(rules);
    for (Input input : inputs) {
      heads.add(new Head(input, input.range().intersect(KeyRange.from(start)), scanStartsHere));
    }
  }

  /** Goes on through a row, and tells whether it is sure of what HBase sees there. */
  public boolean advanceThrough(ByteView last) throws IOException {
    for (Head top; (top = first(heads)) != null && top.cell().row().compare(last) <= 0; ) {
      replayRow(top.cell().row());
    }
    return !doubtful;
  }

  /** Whether HBase heeds this family marker of the last row. */
  public boolean heeds(Cell marker) {
    return ends.hasNoted(marker);
  }

  private void replayRow(ByteView next) throws IOException {
    row.clear().put(next);
    holders.clear();
    heads.stream().filter(Head::isInRow).forEach(holders::add);
    guessed = false;
    doubtful = false;
    ends.beginRow();
    for (Head top; (top = first(holders)) != null && top.isInRow(); ) {
      qualifier.clear().put(top.cell().qualifier());
      replayColumn();
    }
    if (doubtful) {
      holders.forEach(Head::becomeUnsure);
    }
  }

  private void replayColumn() throws IOException {
    ends.beginColumn();
    for (Head top; (top = firstInColumn()) != null; ) {
      Cell cell = top.cell();
      doubtful |= guessed && qualifier.isEmpty() && cell.type() != CellType.PUT;
      if (ends.endsColumn(cell, top.input.reader().name())) {
        giveUp(cell);
      } else {
        top.step();
      }
    }
  }

  private void giveUp(Cell cell) throws IOException {
    // Type codes are two apart. This is the next possible key, or else the last of the column.
    seekKey.qualifier().set(qualifier.view());
    seekKey.setTimestamp(qualifier.isEmpty() ? cell.timestamp() : Long.MIN_VALUE);
    seekKey.setType(qualifier.isEmpty() ? cell.type() - 2 : 0);
    Head top = firstInColumn();
    for (; top != null && top.knowsBlock && top.couldStep(); top = firstInColumn()) {
      doubtful |= guessed && qualifier.isEmpty() && top.cell().type() != CellType.PUT;
      top.step();
    }
    if (top != null) {
      guessed |= !top.sure && top.couldStep();
      for (Head head : holders) {
        head.seek();
      }
    }
  }

  private @Nullable Head firstInColumn() {
    Head top = first(holders);
    return top != null && top.isInRow() && top.cell().qualifier().contentEquals(qualifier.view())
        ? top
        : null;
  }

  private static @Nullable Head first(List<Head> heads) {
    Head first = null;
    for (Head head : heads) {
      if (head.onCell && (first == null || head.precedes(first))) {
        first = head;
      }
    }
    return first;
  }

  @Override
  public void close() {
    heads.forEach(head -> head.cells.close());
  }

  /** Where HBase stands in one file. */
  private final class Head {
    final Input input;
    final BlockWalk cells;
    boolean onCell;
    boolean knowsBlock;
    boolean sure;

    Head(Input input, KeyRange range, boolean scanStartsHere) throws IOException {
      ByteView start = range.start().view();
      this.input = input;
      this.cells = input.reader().walkFrom(start);
      boolean foundInIndex = cells.isNextBlockListedBefore(start);
      step();
      knowsBlock = foundInIndex;
      while (onCell && cell().row().compare(start) < 0) {
        step();
      }
      if (!scanStartsHere) {
        becomeUnsure();
      }
    }

    Cell cell() {
      return cells.cell();
    }

    boolean isInRow() {
      return onCell && cell().row().contentEquals(row.view());
    }

    boolean couldStep() {
      return !input.half() && cells.isNextBlockListedAfter(row.view());
    }

    void step() throws IOException {
      onCell = cells.next() && !input.range().endsBefore(cell().row());
      if (cells.startsBlock()) {
        knowsBlock = false;
        sure = true;
      }
    }

    /** A seek that ends on a block's first cell has stepped there, unless that is its very key. */
    void seek() throws IOException {
      while (isInRow() && cell().compareInFamily(seekKey) < 0) {
        step();
        knowsBlock = !cells.startsBlock() || (isInRow() && cell().compareInFamily(seekKey) == 0);
        sure = true;
      }
    }

    void becomeUnsure() {
      knowsBlock = false;
      sure = false;
    }

    boolean precedes(Head other) {
      int order = cell().compareKey(other.cell());
      return order != 0
          ? order < 0
          : input.layer().winsOver(cell().sequence(), other.input.layer(), other.cell().sequence());
    }
  }
}
