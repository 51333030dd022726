package io.cairn.scan;

import io.cairn.cell.KnownColumns;
import io.cairn.cell.RowRun;

/**
 * The regular rows that the files of one family hold for one key. For these, {@link Visibility} and
 * {@link ClearedColumns} come down to little: a column's newest put shows, unless a family marker
 * or a newer NULL hides it.
 */
final class SharedRow {
  private static final int NOBODY = -1;

  private final ReadAhead[] files;
  private final RowRun[] runs;
  // For each file: the number of the row's first cell; the timestamp of the first that is there;
  // and whether any is visible.
  private final int[] bases;
  private final long[] stamps;
  private final boolean[] shows;
  private int count;

  SharedRow(int mostFiles) {
    files = new ReadAhead[mostFiles];
    runs = new RowRun[mostFiles];
    bases = new int[mostFiles];
    stamps = new long[mostFiles];
    shows = new boolean[mostFiles];
  }

  void clear() {
    count = 0;
  }

  /** Adds the current row of a file. All must have the same columns. */
  void add(ReadAhead file) {
    RowRun run = file.rows();
    files[count] = file;
    runs[count] = run;
    bases[count] = run.cell(file.row(), 0);
    stamps[count] = file.firstTimestamp();
    shows[count++] = false;
  }

  /** Whether a file, counted as they were added, has a put left after {@link #removeHidden}. */
  boolean shows(int file) {
    return shows[file];
  }

  void removeHidden() {
    long hiddenUpTo = Long.MIN_VALUE;
    for (int file = 0; file < count; file++) {
      if (runs[file].has(bases[file] + KnownColumns.MARKER)) {
        hiddenUpTo = Math.max(hiddenUpTo, stamps[file]);
      }
    }
    int width = runs[0].columns().count();
    for (int column = KnownColumns.MARKER + 1; column < width; column++) {
      int newest = keepNewest(column);
      if (newest == NOBODY) {
        continue;
      }
      long timestamp = runs[newest].timestamp(bases[newest] + column);
      if (timestamp <= hiddenUpTo || isCleared(column, newest, timestamp)) {
        runs[newest].remove(bases[newest] + column);
      } else {
        shows[newest] = true;
      }
    }
  }

  /** Removes the column's other puts, and returns the file that has the newest. */
  private int keepNewest(int column) {
    int newest = NOBODY;
    for (int file = 0; file < count; file++) {
      if (!runs[file].has(bases[file] + column)) {
        continue;
      }
      if (newest == NOBODY) {
        newest = file;
      } else if (precedes(file, newest, column)) {
        runs[newest].remove(bases[newest] + column);
        newest = file;
      } else {
        runs[file].remove(bases[file] + column);
      }
    }
    return newest;
  }

  private boolean precedes(int file, int other, int column) {
    int cell = bases[file] + column;
    int otherCell = bases[other] + column;
    long timestamp = runs[file].timestamp(cell);
    long otherTimestamp = runs[other].timestamp(otherCell);
    return timestamp != otherTimestamp
        ? timestamp > otherTimestamp
        : files[file]
            .layer()
            .winsOver(
                runs[file].sequence(cell), files[other].layer(), runs[other].sequence(otherCell));
  }

  private boolean isCleared(int column, int holder, long timestamp) {
    for (int file = 0; file < count; file++) {
      if (file != holder
          && stamps[file] >= timestamp
          && files[file].replaces(column)
          && (stamps[file] > timestamp || files[file].layer().outranks(files[holder].layer()))) {
        return true;
      }
    }
    return false;
  }
}
