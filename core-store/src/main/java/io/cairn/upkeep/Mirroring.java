package io.cairn.upkeep;

import io.cairn.cell.KeyRange;
import io.cairn.table.MirrorPart;
import io.cairn.table.TableVersion;
import java.util.List;
import java.util.stream.Stream;

/** What a compaction does for the table's mirror: the values of {@link Setting#MIRROR}. */
public enum Mirroring {
  /** A table keeps the mirror that it was given: see {@link #dueAfter}. */
  AUTO,
  /** The same, and a major compaction makes one for a region that has none. */
  TRUE,
  FALSE;

  /** The keys to refresh after a compaction that was major, or that has ended a part. */
  List<KeyRange> dueAfter(Compaction compaction, TableVersion before, TableVersion after) {
    KeyRange region = compaction.region();
    List<MirrorPart> parts = before.mirror().overlapping(region);
    boolean wanted =
        this == TRUE ? before.descriptor().schema() != null : this == AUTO && !parts.isEmpty();
    if (!wanted || (!compaction.major() && after.mirror().overlapping(region).containsAll(parts))) {
      return List.of();
    }
    // A part may reach beyond the region.
    return Stream.concat(Stream.of(region), parts.stream().map(MirrorPart::range)).toList();
  }
}
