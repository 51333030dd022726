package io.cairn.spark.vector;

import io.cairn.hfile.ReadCounts;
import io.cairn.mirror.ChangedRows;
import io.cairn.mirror.Changes;
import io.cairn.mirror.MirrorSplit;
import io.cairn.mirror.StoredRows;
import io.cairn.mirror.StoredRows.Stretch;
import io.cairn.plan.BatchReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * Weaves a part's changed rows into its stored ones, by row number. A batch draws on one batch of
 * each. One that no change touches is the Parquet reader's own.
 */
public final class MirrorBatches implements Batches {
  /** What the mirror has given one task. */
  public static final class Counts {
    public long storedRows;
    public long changedRows;
    public long skippedGroups;
  }

  private static final long NONE = Long.MAX_VALUE;

  private final Counts counts;
  private final ParquetRows stored;
  private final Iterator<Stretch> laterStretches;
  private final Changes changes;
  private final SparkVector[] changedValues;
  private final ColumnarBatch woven;

  // What comes next: a stored row, in a stretch that is wanted, and a changed one.
  private long storedRow;
  private long stretchEnd;
  private int change;
  private boolean moreChanges = true;

  // The batch being made; see OverlaidVector. A changed row that keeps some stored values has
  // another place in those columns.
  private final int[] places;
  private final int[][] placesByColumn;
  private final int[] ascending;
  private final int[] partlyChanged;
  private int partlyChangedCount;
  private int size;
  private boolean usesStored;
  private boolean asStored;

  public MirrorBatches(MirrorSplit split, Configuration conf, ReadCounts reads, Counts counts)
      throws IOException {
    StoredRows rows = split.openRows(conf);
    int columns = split.storedColumns().size();
    int capacity = BatchReader.capacityFor(columns);
    this.counts = counts;
    this.stored = new ParquetRows(split, rows, capacity, conf);
    this.laterStretches = rows.wanted().iterator();
    this.changes = split.openChanges(conf, reads);
    this.changedValues = new SparkVector[columns];
    Arrays.setAll(changedValues, column -> new SparkVector(changes.rows().values(column)));
    this.woven =
        new ColumnarBatch(
            Arrays.stream(changedValues).map(OverlaidVector::new).toArray(OverlaidVector[]::new));
    this.places = new int[2 * capacity];
    this.placesByColumn = new int[columns][split.files().isEmpty() ? 0 : places.length];
    this.ascending = IntStream.range(0, capacity).toArray();
    this.partlyChanged = new int[capacity];
    counts.skippedGroups += rows.skippedGroups();
  }

  @Override
  public boolean next(long mostRows) throws IOException {
    size = 0;
    partlyChangedCount = 0;
    usesStored = false;
    asStored = true;
    do {
      if (moreChanges && change == changes.end()) {
        nextChanges();
      }
      gather((int) Math.min(mostRows, places.length));
    } while (size == 0 && moreChanges);
    if (size > 0 && !asStored) {
      weave();
    }
    return size > 0;
  }

  private void nextChanges() throws IOException {
    moreChanges = changes.next();
    change = changes.first();
    for (SparkVector vector : changedValues) {
      vector.refilled(changes.end());
    }
  }

  /** Takes rows until it needs another batch of either kind, and has used the current one. */
  private void gather(int room) {
    boolean took = true;
    while (took && size < room && !(moreChanges && change == changes.end())) {
      long changedAt = moreChanges ? changes.position(change) : NONE;
      while (storedRow >= stretchEnd && laterStretches.hasNext()) {
        Stretch stretch = laterStretches.next();
        storedRow = Math.max(storedRow, stretch.first());
        stretchEnd = stretch.end();
      }
      long before = Math.min(changedAt, stretchEnd);
      took = storedRow < before ? takeStored(before, room) : moreChanges && takeChanged(changedAt);
    }
  }

  private boolean takeStored(long before, int room) {
    if (!reach(storedRow)) {
      return false;
    }
    int place = (int) (storedRow - stored.first());
    int count = (int) Math.min(room - size, Math.min(before, stored.end()) - storedRow);
    System.arraycopy(ascending, place, places, size, count);
    asStored &= place == size;
    size += count;
    storedRow += count;
    counts.storedRows += count;
    return true;
  }

  private boolean takeChanged(long position) {
    ChangedRows rows = changes.rows();
    if (rows.exists(change)) {
      if (rows.keepsAny(change)) {
        if (!reach(position)) {
          return false;
        }
        partlyChanged[partlyChangedCount++] = size;
      }
      places[size++] = ~change;
      asStored = false;
    }
    if (changes.replaces(change)) {
      storedRow = Math.max(storedRow, position + 1);
    }
    change++;
    counts.changedRows++;
    return true;
  }

  /** Makes a stored row a part of the current batch, unless that needs the one before. */
  private boolean reach(long row) {
    if (row >= stored.end()) {
      if (usesStored) {
        return false;
      }
      stored.moveTo(row);
    }
    usesStored = true;
    return true;
  }

  private void weave() {
    for (int column = 0; column < changedValues.length; column++) {
      ((OverlaidVector) woven.column(column))
          .show(
              usesStored ? stored.batch().column(column) : changedValues[column],
              partlyChangedCount == 0 ? places : placesOf(column),
              size);
    }
  }

  private int[] placesOf(int column) {
    int[] own = placesByColumn[column];
    System.arraycopy(places, 0, own, 0, size);
    for (int i = 0; i < partlyChangedCount; i++) {
      int row = partlyChanged[i];
      if (changes.rows().keeps(~places[row], column)) {
        own[row] = (int) (changes.position(~places[row]) - stored.first());
      }
    }
    return own;
  }

  @Override
  public ColumnarBatch view() {
    ColumnarBatch batch = asStored ? stored.batch() : woven;
    batch.setNumRows(size);
    return batch;
  }

  @Override
  public void close() throws IOException {
    try (changes) {
      stored.close();
    }
  }
}
