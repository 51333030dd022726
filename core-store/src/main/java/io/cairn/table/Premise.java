package io.cairn.table;

import io.cairn.cell.KeyRanges;
import io.cairn.fs.PositionedInput;
import io.cairn.hfile.HFileReader;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The version that a change was worked out from, and the rows that were read for it. */
record Premise(TableVersion version, KeyRanges keys) {
  /** Refuses a change that no longer follows from {@code base}. */
  void check(@Nullable TableVersion base, VersionFiles files) throws IOException {
    if (base == null
        || base.number() < version.number()
        || !base.lineage().tableId().equals(version.lineage().tableId())) {
      throw new CommitConflictException(
          files.layout(), "was dropped or renamed during this write, so nothing was written");
    }
    if (keys.isEmpty()) {
      return;
    }
    for (long number = version.number() + 1; number <= base.number(); number++) {
      VersionFiles.Stored stored = base.lineage().floor() > number ? null : files.find(number);
      if (stored == null) {
        throw new CommitConflictException(
            files.layout(),
            "was vacuumed past version %s, which this statement had read."
                    .formatted(version.number())
                + " Nothing was written; run it again");
      }
      Delta rival = stored.delta();
      if (rival.dropsAllRows() || holdAny(rival.written(), files)) {
        throw new CommitConflictException(
            files.layout(),
            ("has a conflict: version %s (%s) changed rows that this statement had read."
                    + " Nothing was written; run it again")
                .formatted(number, rival.commit().operation()));
      }
    }
  }

  private boolean holdAny(List<Slice> slices, VersionFiles files) throws IOException {
    for (Slice slice : slices) {
      if (keys.overlaps(slice.range())) {
        Path file = files.layout().dataFile(slice.file().family(), slice.file().name());
        try (HFileReader reader =
            HFileReader.open(PositionedInput.open(files.fs(), List.of(file)))) {
          if (reader.cursor(keys.intersect(slice.range())).next()) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
