package io.cairn.hfile;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import java.util.Arrays;

/**
 * The key that a writer or a check took last. One comparison with the next key checks their order,
 * and tells how much they share.
 */
final class LastKey {
  private final ByteBuilder row = new ByteBuilder();
  private ByteString family = ByteString.EMPTY;
  private long timestamp;
  private int type;

  // A qualifier of up to eight bytes is kept as a number alone.
  private final ByteBuilder longQualifier = new ByteBuilder();
  private long qualifierPrefix;
  private int qualifierLength;

  ByteView row() {
    return row.view();
  }

  void setFamily(ByteView family) {
    this.family = family.copy();
  }

  /** Takes the next key. The prefix is that of its qualifier. */
  void set(Cell cell, long prefix, boolean startsRow) {
    if (startsRow) {
      row.clear().put(cell.row());
    }
    qualifierPrefix = prefix;
    qualifierLength = cell.qualifier().length();
    if (qualifierLength > Long.BYTES) {
      longQualifier.clear().put(cell.qualifier());
    }
    timestamp = cell.timestamp();
    type = cell.type();
  }

  /**
   * How many leading bytes the cell's serialized key shares with this one, up to the end of the
   * qualifier.
   *
   * @throws IllegalArgumentException if the cell may not follow this key
   */
  int sharedWith(Cell cell, long prefix) {
    if (!cell.family().contentEquals(family)) {
      throw new IllegalArgumentException("a file of family " + family + " cannot hold " + cell);
    }
    int shared = sharedInOrder(row, cell.row(), cell);
    return shared == cell.row().length()
        ? sharedInRow(cell, prefix)
        : Keys.sharedByRows(row.length(), cell.row().length(), shared);
  }

  /** {@link #sharedWith} for a cell that is known to have this row and family. */
  int sharedInRow(Cell cell, long prefix) {
    int head = Keys.ROW_OFFSET + row.length() + 1 + family.length();
    if (prefix + Long.MIN_VALUE > qualifierPrefix + Long.MIN_VALUE) {
      int same = Long.numberOfLeadingZeros(prefix ^ qualifierPrefix) / Byte.SIZE;
      return head + Math.min(same, qualifierLength);
    }
    return head + sharedQualifier(cell, prefix);
  }

  private int sharedQualifier(Cell cell, long prefix) {
    boolean sameShortOne =
        prefix == qualifierPrefix
            && qualifierLength == cell.qualifier().length()
            && qualifierLength <= Long.BYTES;
    int shared =
        sameShortOne ? qualifierLength : sharedInOrder(qualifier(), cell.qualifier(), cell);
    if (shared == cell.qualifier().length()
        && (cell.timestamp() > timestamp
            || (cell.timestamp() == timestamp && cell.type() > type))) {
      throw outOfOrder(cell);
    }
    return shared;
  }

  private ByteBuilder qualifier() {
    if (qualifierLength <= Long.BYTES) {
      longQualifier.clear().putPrefix(qualifierPrefix, qualifierLength);
    }
    return longQualifier;
  }

  private int sharedInOrder(ByteBuilder last, ByteView next, Cell cell) {
    int shared =
        Arrays.mismatch(last.array(), 0, last.length(), next.array(), next.offset(), next.end());
    if (shared < 0) {
      return last.length();
    }
    if (!Keys.ascends(last.array(), 0, last.length(), next, shared)) {
      throw outOfOrder(cell);
    }
    return shared;
  }

  private IllegalArgumentException outOfOrder(Cell cell) {
    return new IllegalArgumentException("cells are out of order: " + cell + " after " + toCell());
  }

  /** Whether a cell that shares so many bytes is of the same row. */
  static boolean sharesRow(Cell cell, int shared) {
    return shared >= Keys.ROW_OFFSET + cell.row().length();
  }

  /** Whether a cell that shares so many bytes is of the same column. */
  static boolean sharesColumn(int keyLength, int shared) {
    return shared == keyLength - Keys.SUFFIX;
  }

  /** For a cell of the same column. */
  boolean hasVersionOf(Cell cell) {
    return cell.timestamp() == timestamp && cell.type() == type;
  }

  /**
   * Writes a short index key that is greater than this one and not greater than the cell's. One
   * that leads a row tells a reader that it need not look into the block before.
   */
  void writeSeparator(ByteBuilder out, Cell cell, boolean startsRow) {
    if (!startsRow) {
      Keys.write(out, cell);
      return;
    }
    ByteView next = cell.row();
    int length = sharedInOrder(row, next, cell) + 1;
    Keys.writeFirst(out, new ByteView().set(next.array(), next.offset(), length), new ByteView());
  }

  /** This key with an empty value. */
  Cell toCell() {
    Cell cell = new Cell();
    cell.row().set(row.view());
    cell.family().set(family.view());
    cell.qualifier().set(qualifier().view());
    cell.setTimestamp(timestamp);
    cell.setType(type);
    return cell;
  }
}
