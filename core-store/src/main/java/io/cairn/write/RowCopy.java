package io.cairn.write;

import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.RowRun;
import io.cairn.error.IoAction;
import java.io.IOException;

/** Copies sorted cells into a {@link RegionWriter}, as whole rows where the cursor gives such. */
public final class RowCopy implements RowRun.Sink {
  private static final int ROWS_BETWEEN_SIGNS_OF_LIFE = 1024;

  /** Sees what is written. Families are numbered as in the writer. */
  public interface Watcher {
    default void add(int family, Cell cell) {}

    /** Sees puts of the current row that have no tags. */
    default void addPuts(int family, long timestamp) {}

    /** Also comes before the first row. */
    default void endRow() {}
  }

  private final RegionWriter writer;
  private final IoAction signOfLife;
  private final Watcher watcher;
  private long rows;

  /** {@code signOfLife} is run often, and may end the copy by throwing. */
  public RowCopy(RegionWriter writer, IoAction signOfLife) {
    this(writer, signOfLife, new Watcher() {});
  }

  public RowCopy(RegionWriter writer, IoAction signOfLife, Watcher watcher) {
    this.writer = writer;
    this.signOfLife = signOfLife;
    this.watcher = watcher;
  }

  /** Returns the number of rows. */
  public long copy(CellCursor cells) throws IOException {
    while (cells.next(this)) {
      Cell cell = cells.cell();
      if (cells.startsRow()) {
        startRow(cell.row());
      }
      int family = writer.familyIndex(cell.family());
      watcher.add(family, cell);
      writer.append(family, cell);
    }
    watcher.endRow();
    return rows;
  }

  @Override
  public void startRow(ByteView key) throws IOException {
    if (rows++ % ROWS_BETWEEN_SIGNS_OF_LIFE == 0) {
      signOfLife.run();
    }
    watcher.endRow();
    writer.startRow(key);
  }

  @Override
  public void accept(ByteView family, RowRun run, int row, long timestamp) throws IOException {
    int position = writer.familyIndex(family);
    watcher.addPuts(position, timestamp);
    writer.append(position, run, row, timestamp);
  }
}
