package io.cairn.memstore;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.FlatRow;
import io.cairn.cell.KeyRange;
import io.cairn.cell.RowCursor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds a single row by its hash, and others by walking two sorted arrays side by side. */
final class MemstoreRows implements RowCursor {
  private final Memstore memstore;
  private final long readPoint;
  private final int step;
  private final ByteView key = new ByteView();
  private KeyRange range = KeyRange.ALL;
  private RowHistory[] large = RowOrder.NONE;
  private RowHistory[] small = RowOrder.NONE;
  private int inLarge;
  private int inSmall;
  private @Nullable RowHistory current;

  MemstoreRows(Memstore memstore, long readPoint, boolean reversed) {
    this.memstore = memstore;
    this.readPoint = readPoint;
    this.step = reversed ? -1 : 1;
  }

  @Override
  public boolean seek(KeyRange range) {
    if (range.isSingleRow()) {
      large = RowOrder.NONE;
      small = RowOrder.NONE;
      key.set(range.start().array(), 0, range.start().length());
      current = memstore.find(range.start());
      return current != null && current.existsAt(readPoint);
    }
    RowOrder.Sorted sorted = memstore.sorted();
    this.range = range;
    large = sorted.large();
    small = sorted.small();
    inLarge = first(large);
    inSmall = first(small);
    return next();
  }

  private int first(RowHistory[] rows) {
    ByteString bound = step > 0 ? range.start() : range.stop();
    if (bound.isEmpty()) {
      return step > 0 ? 0 : rows.length - 1;
    }
    int found = Arrays.binarySearch(rows, new RowKey(bound.view()));
    return (found < 0 ? -found - 1 : found) - (step > 0 ? 0 : 1);
  }

  @Override
  public boolean next() {
    while (true) {
      boolean hasLarge = inLarge >= 0 && inLarge < large.length;
      boolean hasSmall = inSmall >= 0 && inSmall < small.length;
      if (hasLarge && (!hasSmall || large[inLarge].compareTo(small[inSmall]) * step < 0)) {
        current = large[inLarge];
        inLarge += step;
      } else if (hasSmall) {
        current = small[inSmall];
        inSmall += step;
      } else {
        return false;
      }
      if (!range.contains(current.key(key))) {
        return false;
      }
      if (current.existsAt(readPoint)) {
        return true;
      }
    }
  }

  @Override
  public ByteView key() {
    return key;
  }

  @Override
  public FlatRow row() {
    return requireNonNull(requireNonNull(current).at(readPoint));
  }
}
