package io.cairn.table;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.hfile.HFileSummary;
import io.cairn.index.Sidecar;
import io.cairn.scan.TimeRange;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finished HFile with at least one cell, waiting for a commit.
 *
 * @param replaced the qualifiers that its write clears in each row that has no cell for them
 * @param gain its {@linkplain Gains gain} over the version that its write has read, if that is
 *     known
 */
public record NewFile(
    String family,
    String name,
    HFileSummary summary,
    List<ByteString> replaced,
    List<Sidecar> sidecars,
    @Nullable Long gain)
    implements Serializable {
  public NewFile {
    replaced = List.copyOf(replaced);
    sidecars = List.copyOf(sidecars);
  }

  public NewFile(String family, String name, HFileSummary summary, List<ByteString> replaced) {
    this(family, name, summary, replaced, List.of(), null);
  }

  /** See {@link DataFile#names}. */
  public List<String> names() {
    return Sidecar.names(name, sidecars);
  }

  /** The range from the first row to the last. */
  public KeyRange range() {
    return KeyRange.closed(summary.firstRow(), summary.lastRow());
  }

  public NewFile replacing(List<ByteString> qualifiers) {
    return new NewFile(family, name, summary, qualifiers, sidecars, gain);
  }

  public NewFile gaining(long rows) {
    return new NewFile(family, name, summary, replaced, sidecars, rows);
  }

  public Slice toSlice(Write write) {
    DataFile file =
        new DataFile(
            family,
            name,
            summary.length(),
            summary.fingerprint(),
            summary.cellCount(),
            summary.rowCount(),
            new TimeRange(summary.minTimestamp(), summary.maxTimestamp()),
            summary.plain(),
            sidecars);
    return new Slice(file, range(), write);
  }
}
