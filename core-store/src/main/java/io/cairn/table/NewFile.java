package io.cairn.table;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.hfile.HFileSummary;
import io.cairn.scan.TimeRange;
import java.io.Serializable;
import java.util.List;

/**
 * A finished HFile with at least one cell, waiting for a commit.
 *
 * @param replaced the qualifiers that its write clears in each row that has no cell for them
 */
public record NewFile(String family, String name, HFileSummary summary, List<ByteString> replaced)
    implements Serializable {
  public NewFile {
    replaced = List.copyOf(replaced);
  }

  /** The range from the first row to the last. */
  public KeyRange range() {
    return KeyRange.closed(summary.firstRow(), summary.lastRow());
  }

  public NewFile replacing(List<ByteString> qualifiers) {
    return new NewFile(family, name, summary, qualifiers);
  }

  Slice toSlice(Write write) {
    DataFile file =
        new DataFile(
            family,
            name,
            summary.length(),
            summary.cellCount(),
            summary.rowCount(),
            new TimeRange(summary.minTimestamp(), summary.maxTimestamp()),
            summary.plain());
    return new Slice(file, range(), write);
  }
}
