package io.cairn.load;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.CellType;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.HFileReader;
import io.cairn.load.Destination.Staged;
import io.cairn.plan.SliceFile;
import io.cairn.table.NewFile;
import io.cairn.table.Slice;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/**
 * Finds out whether a table's cells would hide those of a new file. Only timestamps that users gave
 * can do that, so most tables have no file that need be opened.
 */
public record NewerCells(List<SliceFile> files) implements Serializable {
  private static final int ROWS_AT_ONCE = 4096;

  /** A row that the table holds with a timestamp that beats the file's. */
  public Optional<ByteString> findHidden(Staged staged, Configuration conf) throws IOException {
    NewFile file = staged.file();
    FileSystem fs = FileSystems.of(staged.path(), conf);
    for (SliceFile other : files) {
      Slice slice = other.slice();
      if (slice.file().family().equals(file.family())
          && slice.range().overlaps(file.range())
          && slice.timestamps().max() >= file.summary().minTimestamp()) {
        try (HFileReader fresh = HFileReader.open(fs, staged.path());
            HFileReader stored = other.open(conf)) {
          Optional<ByteString> row =
              findHidden(fresh.cursor(KeyRanges.of(slice.range())), stored, slice);
          if (row.isPresent()) {
            return row;
          }
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<ByteString> findHidden(CellCursor fresh, HFileReader stored, Slice slice)
      throws IOException {
    Map<ByteString, Long> suspects = new HashMap<>();
    while (fresh.next()) {
      // A row's first cell is its newest version.
      if (fresh.startsRow() && fresh.cell().timestamp() <= slice.timestamps().max()) {
        suspects.put(fresh.cell().row().copy(), fresh.cell().timestamp());
      }
      if (suspects.size() == ROWS_AT_ONCE) {
        Optional<ByteString> row = lookUp(suspects, stored, slice);
        if (row.isPresent()) {
          return row;
        }
        suspects.clear();
      }
    }
    return lookUp(suspects, stored, slice);
  }

  private static Optional<ByteString> lookUp(
      Map<ByteString, Long> timestamps, HFileReader stored, Slice slice) throws IOException {
    Long stamp = slice.write().stamp();
    CellCursor cells =
        stored.cursor(new KeyRanges(timestamps.keySet().stream().map(KeyRange::row).toList()));
    long written = 0;
    while (cells.next()) {
      Cell cell = cells.cell();
      if (cells.startsRow()) {
        written = requireNonNull(timestamps.get(cell.row().copy()));
      }
      long timestamp = stamp == null ? cell.timestamp() : stamp;
      // Of equal timestamps the later put wins, but never over a marker.
      if (timestamp > written || (timestamp == written && cell.type() != CellType.PUT)) {
        return Optional.of(cell.row().copy());
      }
    }
    return Optional.empty();
  }
}
