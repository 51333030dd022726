package io.cairn.write;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.CellType;
import java.io.IOException;

/**
 * Takes packed rows in order, settles those that share a key, and writes their cells. A deletion
 * becomes a marker in every family, unless the same write puts that row back.
 */
public final class SortedRowWriter implements RowSink {
  private final RowLayout layout;
  private final long timestamp;
  private final RegionWriter out;
  private final int[] families;
  private final byte[][] familyNames;

  // The qualifiers lie in one padded array, from which they can be read by words.
  private final int[] qualifierEnds;
  private final RowVersions versions;
  private final RowQueue queue;
  private final Cell cell = new Cell();
  private final Cell marker = new Cell();
  private final ByteView value = new ByteView();

  // A row is held back until the next one shows that it has no rival.
  private final ByteBuilder heldBytes = new ByteBuilder();
  private final PackedRow held = new PackedRow();

  private boolean keepsVersions = true;
  private long rows;
  private long duplicates;

  /** The timestamp is for deletions, and for layouts whose rows bring none. */
  public SortedRowWriter(RowLayout layout, long timestamp, RegionWriter out) {
    this.layout = layout;
    this.timestamp = timestamp;
    this.out = out;
    int count = layout.columns().size();
    this.families = new int[count];
    this.familyNames = new byte[count][];
    this.qualifierEnds = new int[count + 1];
    ByteBuilder qualifiers = new ByteBuilder();
    int[] maxVersions = new int[count];
    for (int i = 0; i < count; i++) {
      CellColumn column = layout.columns().get(i);
      families[i] = out.familyIndex(column.family().view());
      familyNames[i] = out.family(families[i]).bytes().array();
      qualifierEnds[i + 1] = qualifiers.put(column.qualifier()).length();
      maxVersions[i] = out.family(families[i]).retention().versions();
    }
    cell.qualifier().set(qualifiers.reserve(4 * Long.BYTES), 0, 0);
    this.versions = new RowVersions(layout.nulls(), maxVersions);
    this.queue = new RowQueue(layout, timestamp, out);
    marker.setType(CellType.DELETE_FAMILY);
    marker.setTimestamp(timestamp);
  }

  /** Makes rows of one key rivals even if their timestamps differ, and so not versions of a row. */
  public void keepOneRowOfEachKey() {
    keepsVersions = false;
  }

  /**
   * {@inheritDoc}
   *
   * @throws DuplicateKeyException as {@link Duplicates#ERROR} says
   */
  @Override
  public void accept(PackedRow row) throws IOException {
    if (heldBytes.isEmpty() || !row.key().contentEquals(held.key())) {
      writeHeld();
      rows++;
    } else if (!held.isDeletion() && !combine(row)) {
      return;
    }
    held.set(heldBytes.clear().put(row.bytes()).array(), 0);
  }

  /** Settles a row whose key is the held row's; false if it simply loses. */
  private boolean combine(PackedRow row) {
    boolean rival = !keepsVersions || timestampOf(row) == timestampOf(held);
    if (rival && layout.duplicates() != Duplicates.MERGE) {
      if (layout.duplicates() == Duplicates.ERROR && !row.hasSameCells(held)) {
        throw new DuplicateKeyException(row.key().copy(), held.origin(), row.origin());
      }
      duplicates++;
      return false;
    }
    if (versions.isEmpty()) {
      versions.add(held, timestampOf(held));
    }
    if (versions.add(row, timestampOf(row)) && !rival) {
      rows++;
    } else {
      duplicates++;
    }
    return true;
  }

  /** Writes all that it holds. No later row may have the key of the last. */
  public void flush() throws IOException {
    writeHeld();
    queue.flush();
  }

  private void writeHeld() throws IOException {
    if (heldBytes.isEmpty()) {
      return;
    }
    if (held.isDeletion()
        || !versions.isEmpty()
        || layout.tagged()
        || layout.nulls() == Nulls.MARK) {
      queue.flush();
      writeCells();
    } else {
      queue.add(held);
    }
    heldBytes.clear();
  }

  private void writeCells() throws IOException {
    cell.row().set(held.key());
    out.startRow(held.key());
    if (held.isDeletion()) {
      writeMarkers();
    } else if (versions.isEmpty() && layout.nulls() == Nulls.MARK) {
      writeWithNulls();
    } else if (versions.isEmpty()) {
      cell.setTimestamp(timestampOf(held));
      held.startCells(cell.tags());
      for (int column; (column = held.nextCell(cell.value())) >= 0; ) {
        write(column);
      }
    } else {
      for (RowVersions.Version version : versions.sorted()) {
        cell.setType(version.type());
        cell.setTimestamp(version.timestamp());
        cell.tags().set(version.tags().view());
        cell.value().set(version.value().view());
        write(version.column());
      }
      cell.setType(CellType.PUT);
      versions.clear();
    }
  }

  private void writeWithNulls() throws IOException {
    cell.setTimestamp(timestampOf(held));
    held.startCells(cell.tags());
    int present = held.nextCell(value);
    for (int column = 0; column < families.length; column++) {
      cell.setType(column == present ? CellType.PUT : CellType.DELETE_COLUMN);
      cell.value().set(value.array(), value.offset(), column == present ? value.length() : 0);
      write(column);
      present = column == present ? held.nextCell(value) : present;
    }
  }

  private void writeMarkers() throws IOException {
    marker.row().set(held.key());
    for (int family = 0; family < out.familyCount(); family++) {
      marker.family().set(out.familyName(family));
      out.append(family, marker);
    }
  }

  private void write(int column) throws IOException {
    cell.family().set(familyNames[column], 0, familyNames[column].length);
    cell.qualifier().move(qualifierEnds[column], qualifierEnds[column + 1] - qualifierEnds[column]);
    out.append(families[column], cell);
  }

  private long timestampOf(PackedRow row) {
    return layout.ownTimestamps() ? row.timestamp() : timestamp;
  }

  /** The rows that were kept, each version of a key counting as one. */
  public long rows() {
    return rows;
  }

  /** The rows that lost to another with their key. */
  public long duplicates() {
    return duplicates;
  }
}
