package io.cairn.cell;

import java.util.Arrays;

/** Writes one {@link FlatRow} after another into a buffer, from cells that come in key order. */
public final class FlatRowBuilder {
  private final ByteBuilder out;
  private int rowStart;
  private long stamp;

  // Where the family and the qualifier of the row's last cell stand in the buffer.
  private int familyAt;
  private int familyLength;
  private int qualifierAt;
  private int qualifierLength;
  private long qualifierPrefix;

  FlatRowBuilder() {
    this(64);
  }

  public FlatRowBuilder(int capacity) {
    this(new ByteBuilder(capacity + 2 * Long.BYTES));
  }

  /** Appends to a buffer, in which the caller may put other bytes between rows. */
  public FlatRowBuilder(ByteBuilder out) {
    this.out = out;
  }

  /** Begins a row after those that the buffer holds. Cells at {@code stamp} take the least room. */
  public FlatRowBuilder start(ByteView key, long stamp) {
    this.rowStart = out.length();
    this.stamp = stamp;
    familyLength = -1;
    out.putByte(0).putLong(stamp).putShort(key.length()).put(key);
    return this;
  }

  public void add(Cell cell) {
    add(cell, cell.timestamp());
  }

  /** Adds a cell under another timestamp. */
  public void add(Cell cell, long timestamp) {
    ByteView family = cell.family();
    ByteView qualifier = cell.qualifier();
    boolean newFamily = !repeats(family, familyAt, familyLength);
    long prefix = qualifier.prefix();
    int head = cell.type() | (newFamily ? FlatRow.HAS_FAMILY : 0);
    int traits = cell.type() == CellType.PUT ? 0 : FlatRow.MARKERS;
    if (!newFamily
        && prefix == qualifierPrefix
        && repeats(qualifier, qualifierAt, qualifierLength)) {
      traits |= FlatRow.VERSIONS;
    }
    if (prefix >>> (Long.SIZE - Byte.SIZE) == 0 && !qualifier.isEmpty()) {
      traits |= FlatRow.ZERO_QUALIFIERS;
    }
    if (timestamp != stamp) {
      head |= FlatRow.HAS_TIMESTAMP;
      traits |= FlatRow.OWN_TIMES;
    }
    if (!cell.tags().isEmpty()) {
      head |= FlatRow.HAS_TAGS;
      traits |= FlatRow.TAGS;
    }
    out.putByte(head).array()[rowStart] |= (byte) traits;
    if (newFamily) {
      familyAt = put(family);
      familyLength = family.length();
    }
    if (timestamp != stamp) {
      out.putLong(timestamp);
    }
    qualifierAt = put(qualifier);
    qualifierLength = qualifier.length();
    qualifierPrefix = prefix;
    put(cell.value());
    if (!cell.tags().isEmpty()) {
      put(cell.tags());
    }
  }

  /** Whether a cell is in the column of the one that was added last. */
  boolean continuesColumn(Cell cell) {
    return familyLength >= 0
        && repeats(cell.qualifier(), qualifierAt, qualifierLength)
        && repeats(cell.family(), familyAt, familyLength);
  }

  private boolean repeats(ByteView bytes, int at, int length) {
    if (bytes.length() != length) {
      return false;
    }
    return length <= Long.BYTES
        ? bytes.prefix() == Bytes.prefix(out.array(), at, length)
        : Arrays.equals(bytes.array(), bytes.offset(), bytes.end(), out.array(), at, at + length);
  }

  private int put(ByteView bytes) {
    return out.putVarint(bytes.length()).put(bytes).length() - bytes.length();
  }

  /** Takes the last row out of the buffer. */
  public FlatRow build() {
    byte[] row = Arrays.copyOfRange(out.array(), rowStart, out.length());
    out.setLength(rowStart);
    return FlatRow.wrap(row);
  }
}
