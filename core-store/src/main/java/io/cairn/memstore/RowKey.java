package io.cairn.memstore;

import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A key in someone else's array, made quick to hash and to sort. */
class RowKey implements Comparable<RowKey> {
  private final byte[] array;
  private final int offset;
  private final int length;
  private final int hash;

  // The first 16 bytes, as signed numbers.
  private final long high;
  private final long low;

  RowKey(ByteView key) {
    array = key.array();
    offset = key.offset();
    length = key.length();
    high = word(0) ^ Long.MIN_VALUE;
    low = word(Long.BYTES) ^ Long.MIN_VALUE;
    hash = key.hash();
  }

  private long word(int at) {
    return at < length ? Bytes.prefix(array, offset + at, length - at) : 0;
  }

  final ByteView key(ByteView into) {
    return into.set(array, offset, length);
  }

  @Override
  public final int compareTo(RowKey other) {
    if (high != other.high) {
      return high < other.high ? -1 : 1;
    }
    if (low != other.low) {
      return low < other.low ? -1 : 1;
    }
    return Arrays.compareUnsigned(
        array, offset, offset + length, other.array, other.offset, other.offset + other.length);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof RowKey that && compareTo(that) == 0;
  }

  @Override
  public final int hashCode() {
    return hash;
  }
}
