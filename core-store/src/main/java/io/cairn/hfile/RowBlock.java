package io.cairn.hfile;

import io.cairn.cell.Bisection;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.Cell;
import io.cairn.cell.FlatRow;
import io.cairn.cell.FlatRowBuilder;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;

/**
 * The rows of a data block, or some of them, as {@link FlatRow}s. The first and the last may have
 * further cells in the neighbouring blocks. A row is known by where it starts.
 *
 * <pre>
 * bytes = (i32 length, row, i32 length)..., hash table of i32 starts
 * </pre>
 *
 * A get from the cache costs what its misses of the processor's cache do. So all is in one array,
 * and a hash leads to the row in one step. Only a large row stands apart, so that a read need not
 * copy it: the array then has a row with no cell, whose stamp is the large one's number.
 */
final class RowBlock implements BlockCache.Block {
  /** Stands for no row. */
  static final int NONE = 0;

  private static final int FIRST = Integer.BYTES;
  private static final int BETWEEN = 2 * Integer.BYTES;

  private static final int LARGE_ROW = 768;

  private final byte[] bytes;
  private final List<FlatRow> large;
  private final int tableStart;
  private final int slots;
  private final int[] starts;

  // The rows that may have further cells in the block before, and in the one after; or NONE.
  private final int openFirst;
  private final int openLast;

  private RowBlock(
      ByteView rows,
      List<FlatRow> large,
      int[] starts,
      boolean hasLastRow,
      IndexCursor index,
      boolean hashed) {
    this.large = large;
    this.starts = starts;
    this.tableStart = rows.length();
    this.slots = hashed ? 2 * starts.length + 1 : 0;
    this.bytes = Arrays.copyOf(rows.array(), tableStart + slots * Integer.BYTES);
    Arrays.fill(bytes, tableStart, bytes.length, (byte) 0);
    ByteView key = new ByteView();
    for (int i = 0; hashed && i < starts.length; i++) {
      int slot = firstSlot(key(starts[i], key));
      while (Bytes.getInt(bytes, slot) != NONE) {
        slot = nextSlot(slot);
      }
      Bytes.putInt(bytes, slot, starts[i]);
    }
    this.openFirst = starts.length > 0 && !index.covers(key(FIRST, key)) ? FIRST : NONE;
    int last = hasLastRow ? starts[starts.length - 1] : NONE;
    this.openLast = hasLastRow && !index.endsRow(key(last, key)) ? last : NONE;
  }

  /**
   * Decodes the wanted rows from a decoder that stands at the first cell of the index's block. Only
   * a block for the cache is worth being {@code hashed}.
   */
  static RowBlock decode(
      BlockDecoder decoder,
      IndexCursor index,
      KeyRanges wanted,
      OptionalLong stamp,
      ByteBuilder buffer,
      boolean hashed) {
    List<KeyRange> ranges = wanted.ranges();
    int range = wanted.indexReaching(decoder.row);
    FlatRowBuilder builder = new FlatRowBuilder(buffer.clear());
    ByteView last = new ByteView();
    List<FlatRow> large = new ArrayList<>(0);
    int[] starts = new int[8];
    int count = 0;
    boolean more = true;
    boolean hasLastRow = false;
    while (more && range < ranges.size()) {
      ByteString start = ranges.get(range).start();
      if (ranges.get(range).endsBefore(decoder.row)) {
        range++;
      } else if (decoder.row.compare(start) < 0) {
        more = decoder.skipTo(start.view());
      } else {
        Format.check(
            count == 0
                || FlatRow.keyAt(buffer.array(), starts[count - 1], last).compare(decoder.row) < 0,
            "has its rows out of order");
        int row = buffer.putInt(0).length();
        more = copyRow(decoder, stamp, builder);
        hasLastRow = !more;
        if (buffer.length() - row >= LARGE_ROW) {
          FlatRow apart = builder.build();
          builder.start(apart.key(), large.size());
          large.add(apart);
        }
        int length = buffer.length() - row;
        Bytes.putInt(buffer.putInt(length).array(), row - Integer.BYTES, length);
        starts = count < starts.length ? starts : Arrays.copyOf(starts, 4 * count);
        starts[count++] = row;
      }
    }
    return new RowBlock(
        buffer.view(), large, Arrays.copyOf(starts, count), hasLastRow, index, hashed);
  }

  /** Leaves the decoder at the first cell of the next row; false if the block has none. */
  private static boolean copyRow(BlockDecoder decoder, OptionalLong stamp, FlatRowBuilder builder) {
    Cell cell = decoder.cell;
    builder.start(decoder.row, stamp.orElse(cell.timestamp()));
    do {
      builder.add(cell, stamp.orElse(cell.timestamp()));
      if (!decoder.hasMore()) {
        return false;
      }
    } while (!decoder.decodeNext());
    return true;
  }

  private int firstSlot(ByteView key) {
    return tableStart
        + (int) ((Integer.toUnsignedLong(key.hash()) * slots) >>> Integer.SIZE) * Integer.BYTES;
  }

  private int nextSlot(int slot) {
    return slot + Integer.BYTES == bytes.length ? tableStart : slot + Integer.BYTES;
  }

  /** The row with this key. */
  int find(ByteView key, ByteView spare) {
    if (slots == 0) {
      int row = ceiling(key, spare);
      return row != NONE && key(row, spare).contentEquals(key) ? row : NONE;
    }
    for (int slot = firstSlot(key); ; slot = nextSlot(slot)) {
      int row = Bytes.getInt(bytes, slot);
      if (row == NONE || key(row, spare).contentEquals(key)) {
        return row;
      }
    }
  }

  /** The first row whose key is not less than this one. */
  int ceiling(ByteView key, ByteView spare) {
    int lesser = countLesser(key, spare);
    return lesser == starts.length ? NONE : starts[lesser];
  }

  /** The last row whose key is less than this one. */
  int lower(ByteView key, ByteView spare) {
    int lesser = countLesser(key, spare);
    return lesser == 0 ? NONE : starts[lesser - 1];
  }

  private int countLesser(ByteView key, ByteView spare) {
    return Bisection.skipWhile(0, starts.length, i -> key(starts[i], spare).compare(key) < 0);
  }

  int first() {
    return starts.length == 0 ? NONE : FIRST;
  }

  int after(int row) {
    int next = row + length(row) + BETWEEN;
    return next > tableStart ? NONE : next;
  }

  int before(int row) {
    return row == FIRST ? NONE : row - BETWEEN - Bytes.getInt(bytes, row - BETWEEN);
  }

  /** Whether no other block has a cell of this row. */
  boolean isWhole(int row) {
    return row != openFirst && row != openLast;
  }

  /** Whether no later block has. */
  boolean ends(int row) {
    return row != openLast;
  }

  private int length(int row) {
    return Bytes.getInt(bytes, row - Integer.BYTES);
  }

  ByteView key(int row, ByteView into) {
    return FlatRow.keyAt(bytes, row, into);
  }

  FlatRow row(int row) {
    FlatRow copy = FlatRow.wrap(Arrays.copyOfRange(bytes, row, row + length(row)));
    return copy.isEmpty() ? large.get((int) copy.stamp()) : copy;
  }

  @Override
  public int heapBytes() {
    return bytes.length
        + starts.length * Integer.BYTES
        + large.stream().mapToInt(FlatRow::size).sum();
  }
}
