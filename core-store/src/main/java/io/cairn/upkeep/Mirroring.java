package io.cairn.upkeep;

import io.cairn.cell.KeyRange;
import io.cairn.table.MirrorPart;
import io.cairn.table.TableVersion;
import java.util.ArrayList;
import java.util.List;

/** What a compaction does for the table's mirror: the values of {@link Setting#MIRROR}. */
public enum Mirroring {
  /** It copies again the parts that it has ended, so a table keeps the mirror that it was given. */
  AUTO,
  /** The same, and a major compaction makes or refreshes the mirror of its whole region. */
  TRUE,
  FALSE;

  /** The keys to refresh after a compaction. */
  List<KeyRange> dueAfter(Compaction compaction, TableVersion before, TableVersion after) {
    List<KeyRange> due = new ArrayList<>();
    if (this == TRUE && compaction.major() && before.descriptor().schema() != null) {
      due.add(compaction.region());
    }
    List<MirrorPart> left = after.mirror().overlapping(compaction.region());
    for (MirrorPart part : before.mirror().overlapping(compaction.region())) {
      if (this != FALSE && !left.contains(part)) {
        due.addAll(List.of(part.range(), compaction.region()));
      }
    }
    return due;
  }
}
