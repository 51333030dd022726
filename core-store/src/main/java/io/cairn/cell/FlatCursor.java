package io.cairn.cell;

import org.jspecify.annotations.Nullable;

/** The cells of a {@link FlatRow}. Their bytes hold for as long as the row does. */
public final class FlatCursor implements CellCursor {
  private final Cell cell = new Cell();
  private byte[] bytes = {};
  private long stamp;
  private int position;
  private @Nullable ByteString onlyFamily;
  private boolean inWantedFamily;
  private int count;

  /** Moves before the first cell of another row. */
  public FlatCursor reset(FlatRow row) {
    bytes = row.array();
    stamp = row.stamp();
    position = row.firstCell();
    count = 0;
    FlatRow.keyAt(bytes, 0, cell.row());
    return this;
  }

  /** Leaves out the cells of all other families. */
  public FlatCursor within(ByteString family) {
    onlyFamily = family;
    return this;
  }

  /** Where the next cell begins. */
  int position() {
    return position;
  }

  /** Moves before a cell of this family, in a cursor that leaves out none. */
  void moveTo(int cellStart, ByteString family) {
    position = cellStart;
    cell.family().set(family);
    inWantedFamily = true;
  }

  @Override
  public boolean next() {
    while (position < bytes.length) {
      decode();
      if (inWantedFamily) {
        count++;
        return true;
      }
    }
    return false;
  }

  private void decode() {
    int at = position;
    int head = bytes[at++];
    cell.setType(head & FlatRow.TYPE_BITS);
    if ((head & FlatRow.HAS_FAMILY) != 0) {
      at = read(at, cell.family());
      inWantedFamily = onlyFamily == null || cell.family().contentEquals(onlyFamily);
    }
    if ((head & FlatRow.HAS_TIMESTAMP) != 0) {
      cell.setTimestamp(Bytes.getLong(bytes, at));
      at += Long.BYTES;
    } else {
      cell.setTimestamp(stamp);
    }
    at = read(read(at, cell.qualifier()), cell.value());
    if ((head & FlatRow.HAS_TAGS) != 0) {
      at = read(at, cell.tags());
    } else {
      cell.tags().move(0, 0);
    }
    position = at;
  }

  /** Returns the offset after the bytes. */
  private int read(int offset, ByteView into) {
    int at = offset;
    int next = bytes[at++];
    int length = next & 0x7F;
    for (int shift = 7; next < 0; shift += 7) {
      next = bytes[at++];
      length |= (next & 0x7F) << shift;
    }
    into.set(bytes, at, length);
    return at + length;
  }

  @Override
  public Cell cell() {
    return cell;
  }

  @Override
  public boolean startsRow() {
    return count == 1;
  }

  @Override
  public void close() {}
}
