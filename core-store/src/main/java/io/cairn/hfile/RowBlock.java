package io.cairn.hfile;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.Cell;
import io.cairn.cell.FlatRow;
import io.cairn.cell.FlatRowBuilder;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;

/**
 * The rows of a data block, or some of them, as {@link FlatRow}s that a binary search finds. The
 * first and the last may have further cells in the neighbouring blocks.
 */
final class RowBlock implements BlockCache.Block {
  private final byte[] rows;
  private final int[] starts;
  private final int count;
  private final boolean hasLastRow;

  // All keys share their first bytes; the eight after those settle most steps of a search.
  private final int shared;
  private final long[] words;

  private RowBlock(byte[] rows, int[] starts, int count, boolean hasLastRow) {
    this.rows = rows;
    this.starts = starts;
    this.count = count;
    this.hasLastRow = hasLastRow;
    ByteView key = new ByteView();
    this.shared = count == 0 ? 0 : sharedBytes(key(0, key), key(count - 1, new ByteView()));
    this.words = new long[count];
    for (int i = 0; i < count; i++) {
      words[i] = word(key(i, key));
    }
  }

  /** Decodes the wanted rows from a decoder that stands at its block's first cell. */
  static RowBlock decode(
      BlockDecoder decoder, KeyRanges wanted, OptionalLong stamp, FlatRowBuilder buffer) {
    List<KeyRange> ranges = wanted.ranges();
    int range = wanted.indexReaching(decoder.row);
    int[] starts = new int[8];
    int count = 0;
    boolean more = true;
    boolean hasLastRow = false;
    buffer.clear();
    while (more && range < ranges.size()) {
      ByteString start = ranges.get(range).start();
      if (ranges.get(range).endsBefore(decoder.row)) {
        range++;
      } else if (decoder.row.compare(start) < 0) {
        more = decoder.skipTo(start.view());
      } else {
        more = copyRow(decoder, stamp, buffer);
        hasLastRow = !more;
        starts = ++count < starts.length ? starts : Arrays.copyOf(starts, 4 * count);
        starts[count] = buffer.rows().length();
      }
    }
    return new RowBlock(
        buffer.rows().toByteArray(), Arrays.copyOf(starts, count + 1), count, hasLastRow);
  }

  /** Leaves the decoder at the first cell of the next row; false if the block has none. */
  private static boolean copyRow(BlockDecoder decoder, OptionalLong stamp, FlatRowBuilder buffer) {
    Cell cell = decoder.cell;
    buffer.start(decoder.row, stamp.orElse(cell.timestamp()));
    do {
      buffer.add(cell, stamp.orElse(cell.timestamp()));
      if (!decoder.hasMore()) {
        return false;
      }
    } while (!decoder.decodeNext());
    return true;
  }

  private static int sharedBytes(ByteView a, ByteView b) {
    int at = Arrays.mismatch(a.array(), a.offset(), a.end(), b.array(), b.offset(), b.end());
    return at < 0 ? a.length() : at;
  }

  private long word(ByteView key) {
    return Bytes.prefix(key.array(), key.offset() + shared, key.length() - shared) ^ Long.MIN_VALUE;
  }

  int count() {
    return count;
  }

  /** Whether this row ends the data block. */
  boolean isLast(int row) {
    return hasLastRow && row == count - 1;
  }

  ByteView key(int row, ByteView into) {
    return FlatRow.keyAt(rows, starts[row], into);
  }

  FlatRow row(int row) {
    return FlatRow.wrap(Arrays.copyOfRange(rows, starts[row], starts[row + 1]));
  }

  /** The first row whose key is not less than this one, or {@link #count}. */
  int ceiling(ByteView key, ByteView spare) {
    if (count == 0) {
      return 0;
    }
    int first = key(0, spare).offset();
    int head = key.offset() + Math.min(shared, key.length());
    int order =
        Arrays.compareUnsigned(key.array(), key.offset(), head, rows, first, first + shared);
    if (order != 0) {
      return order < 0 ? 0 : count;
    }
    long word = word(key);
    int low = 0;
    int high = count;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (words[middle] != word ? words[middle] < word : key(middle, spare).compare(key) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  @Override
  public int heapBytes() {
    return rows.length + count * (Integer.BYTES + Long.BYTES);
  }
}
