package io.cairn.mirror;

import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.CellType;
import io.cairn.cell.SortedKeys;
import io.cairn.plan.SliceFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.hadoop.io.IOUtils;

/** The keys of all rows that a split's changes touch, deleted ones too, some at a time. */
final class ChangedKeys implements Closeable {
  private static final int FULL_BYTES = 1 << 20;

  /** The family is numbered among those that the base has, or is -1. */
  private record Input(CellCursor cells, OptionalLong stamp, int family) {}

  private final long newestStored;
  private final List<CellCursor> opened = new ArrayList<>();
  private final Queue<Input> waiting =
      new PriorityQueue<>((a, b) -> a.cells().cell().row().compare(b.cells().cell().row()));
  private final List<String> baseFamilies;
  private final boolean[] deletedFamilies;

  private final SortedKeys keys = new SortedKeys();
  private final boolean[] late;
  private final boolean[] wiped;
  private final ByteView current = new ByteView();
  private int size;

  ChangedKeys(MirrorSplit split, int capacity) {
    this.newestStored = split.part().newestTimestamp();
    this.baseFamilies = split.base().stream().map(SliceFile::family).distinct().toList();
    this.deletedFamilies = new boolean[baseFamilies.size()];
    this.late = new boolean[capacity];
    this.wiped = new boolean[capacity];
  }

  /** Takes over the cells of a file of changes. */
  void add(CellCursor cells, SliceFile file) throws IOException {
    opened.add(cells);
    if (cells.next()) {
      waiting.add(new Input(cells, file.stamp(), baseFamilies.indexOf(file.family())));
    }
  }

  /** Moves to the next keys; false if there are none. */
  boolean next() throws IOException {
    keys.clear();
    int bytes = 0;
    for (size = 0; !waiting.isEmpty() && size < late.length && bytes < FULL_BYTES; size++) {
      keys.add(waiting.element().cells().cell().row());
      bytes += key(size, current).length();
      late[size] = false;
      Arrays.fill(deletedFamilies, false);
      do {
        passRow(waiting.remove());
      } while (!waiting.isEmpty() && waiting.element().cells().cell().row().contentEquals(current));
      wiped[size] = true;
      for (boolean deleted : deletedFamilies) {
        wiped[size] &= deleted;
      }
    }
    return size > 0;
  }

  private void passRow(Input input) throws IOException {
    CellCursor cells = input.cells();
    do {
      Cell cell = cells.cell();
      late[size] |= input.stamp().orElse(cell.timestamp()) <= newestStored;
      // A marker with tags may have expired.
      if (cell.type() == CellType.DELETE_FAMILY && cell.tags().isEmpty() && input.family() >= 0) {
        deletedFamilies[input.family()] = true;
      }
      if (!cells.next()) {
        return;
      }
    } while (!cells.startsRow());
    waiting.add(input);
  }

  int size() {
    return size;
  }

  ByteView key(int row, ByteView into) {
    return keys.get(row, into);
  }

  /** Whether a change to the row is no newer than some cell of the part may be. */
  boolean isLate(int row) {
    return late[row];
  }

  /** Whether the row is deleted in every family that the part was made from. */
  boolean isWiped(int row) {
    return wiped[row];
  }

  @Override
  public void close() {
    opened.forEach(IOUtils::closeStream);
  }
}
