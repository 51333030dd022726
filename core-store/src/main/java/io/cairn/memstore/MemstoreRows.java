package io.cairn.memstore;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.FlatRow;
import io.cairn.cell.KeyRange;
import io.cairn.cell.RowCursor;
import io.cairn.cell.WideRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a single row by its hash, and others by walking two sorted arrays side by side. */
final class MemstoreRows implements RowCursor {
  private final Memstore memstore;
  private final long readPoint;
  private final int step;
  private final List<? extends WideRow.Columns> wanted;
  private final ByteView key = new ByteView();
  private final ByteView other = new ByteView();
  private KeyRange range = KeyRange.ALL;
  private int[] large = RowOrder.NONE;
  private int[] small = RowOrder.NONE;
  private int inLarge;
  private int inSmall;
  private @Nullable FlatRow current;

  MemstoreRows(
      Memstore memstore, long readPoint, boolean reversed, List<? extends WideRow.Columns> wanted) {
    this.memstore = memstore;
    this.readPoint = readPoint;
    this.step = reversed ? -1 : 1;
    this.wanted = wanted;
  }

  @Override
  public boolean seek(KeyRange range) {
    if (range.isSingleRow()) {
      large = RowOrder.NONE;
      small = RowOrder.NONE;
      key.set(range.start());
      int number = memstore.arena.find(key, key.hash());
      return number != RowArena.ABSENT && standAt(number);
    }
    RowOrder.Sorted sorted = memstore.order.sorted();
    this.range = range;
    large = sorted.large();
    small = sorted.small();
    inLarge = first(large);
    inSmall = first(small);
    return next();
  }

  private int first(int[] numbers) {
    ByteString bound = step > 0 ? range.start() : range.stop();
    if (bound.isEmpty()) {
      return step > 0 ? 0 : numbers.length - 1;
    }
    return memstore.order.ceiling(numbers, 0, bound.view()) - (step > 0 ? 0 : 1);
  }

  @Override
  public boolean next() {
    RowArena rows = memstore.arena;
    while (true) {
      boolean hasLarge = inLarge >= 0 && inLarge < large.length;
      boolean hasSmall = inSmall >= 0 && inSmall < small.length;
      int number;
      if (hasLarge
          && (!hasSmall
              || rows.key(large[inLarge], key).compare(rows.key(small[inSmall], other)) * step
                  < 0)) {
        number = large[inLarge];
        inLarge += step;
      } else if (hasSmall) {
        number = small[inSmall];
        inSmall += step;
      } else {
        return false;
      }
      if (!range.contains(rows.key(number, key))) {
        return false;
      }
      if (standAt(number)) {
        return true;
      }
    }
  }

  private boolean standAt(int number) {
    current = memstore.rowAt(number, readPoint, wanted);
    return current != null;
  }

  @Override
  public ByteView key() {
    return key;
  }

  @Override
  public FlatRow row() {
    return requireNonNull(current);
  }
}
