package io.cairn.table;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.index.Sidecar;
import io.cairn.scan.TimeRange;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file, and the rows for which it counts. Its cells outside that range do not exist.
 *
 * @param partial the file may have such cells, so that its length and counts overstate the slice
 * @param gain see {@link Gains}; null if it was not recorded
 */
public record Slice(
    DataFile file, KeyRange range, Write write, boolean partial, @Nullable Long gain)
    implements Serializable {
  public Slice(DataFile file, KeyRange range, Write write) {
    this(file, range, write, false, null);
  }

  /** What is left when the rows of a range are taken out: nothing, or one piece, or two. */
  List<Slice> outside(KeyRange taken) {
    return KeyRanges.of(taken).complement().intersect(range).ranges().stream()
        .map(rest -> new Slice(file, rest, write, true, null))
        .toList();
  }

  /** See {@link DataFile#indexed}. */
  Slice indexed(TableDescriptor table, List<Sidecar> offered) {
    return new Slice(
        file.indexed(table.family(file.family()).indexes(), offered), range, write, partial, gain);
  }

  Slice unanchored() {
    return new Slice(
        file,
        range,
        new Write(write.rank(), write.stamp(), write.replaced(), false),
        partial,
        gain);
  }

  Slice withGain(@Nullable Long gain) {
    return new Slice(file, range, write, partial, gain);
  }

  /** The timestamps that a read sees. */
  public TimeRange timestamps() {
    Long stamp = write.stamp();
    return stamp == null ? file.timestamps() : TimeRange.at(stamp);
  }
}
