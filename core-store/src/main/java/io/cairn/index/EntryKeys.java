package io.cairn.index;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.schema.BadValueException;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.KeyPart;
import io.cairn.schema.ValueCodec;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes the keys under which an index lists cells. They sort as the values do, and none is the
 * start of another. An instance belongs to one thread.
 *
 * <pre>
 * 00         bytes that are no value of the type
 * 01 value   as a part of a row key that is not the last, cut off after 127 bytes
 * </pre>
 *
 * <p>Every search takes in the first kind, so a bad cell fails a query with or without an index.
 */
public final class EntryKeys {
  private static final int LONGEST = 128;
  private static final ByteString UNREADABLE = ByteString.wrap(new byte[] {0});
  private static final ByteString VALUE = ByteString.wrap(new byte[] {1});

  private final ValueCodec codec;
  private final KeyPart part;
  private final ColumnBatch row;
  private final int longestValue;
  private final ByteView head = new ByteView();

  public EntryKeys(Index index) {
    this.codec = index.codec();
    this.part = KeyPart.ascending(0, index.type());
    this.row = new ColumnBatch(List.of(index.type()), 1);
    this.longestValue = index.type().width() == 0 ? LONGEST : Integer.MAX_VALUE;
  }

  /** Appends the key for a cell's value; false if that is NULL, which has no entry. */
  public boolean append(ByteView value, ByteBuilder key) {
    row.clear();
    head.set(value.array(), value.offset(), Math.min(longestValue, value.length()));
    try {
      codec.decode(head, row.vector(0), 0);
    } catch (BadValueException e) {
      key.put(UNREADABLE);
      return true;
    }
    if (row.vector(0).isNull(0)) {
      return false;
    }
    int limit = key.length() + LONGEST;
    part.encode(row, 0, key.put(VALUE));
    key.setLength(Math.min(limit, key.length()));
    return true;
  }

  /** The keys to search for some values, which are given as parts of a row key. */
  static KeyRanges of(KeyRanges values) {
    List<KeyRange> keys = new ArrayList<>(List.of(KeyRange.row(UNREADABLE)));
    for (KeyRange range : values.ranges()) {
      ByteString stop = range.stop();
      keys.add(
          new KeyRange(
              cut(range.start()),
              stop.isEmpty() ? stop : stop.length() < LONGEST ? cut(stop) : cut(stop).successor()));
    }
    return new KeyRanges(keys);
  }

  private static ByteString cut(ByteString value) {
    int length = Math.min(LONGEST - VALUE.length(), value.length());
    return new ByteBuilder().put(VALUE).put(value.array(), 0, length).copy();
  }
}
