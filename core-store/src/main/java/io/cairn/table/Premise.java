package io.cairn.table;

import io.cairn.cell.FlatRow;
import io.cairn.cell.KeyRanges;
import io.cairn.error.Names;
import io.cairn.hfile.HFileReader;
import io.cairn.log.LogFolder;
import io.cairn.log.LogState;
import io.cairn.log.Segment;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The version that a change was worked out from, and the rows that were read for it. */
record Premise(TableVersion version, KeyRanges keys) {
  /** Refuses a change that no longer follows from {@code base}. */
  void check(@Nullable TableVersion base, VersionFiles files) throws IOException {
    if (base == null || base.number() < version.number() || !base.isOfSameTable(version)) {
      throw new CommitConflictException(
          files.layout(), "was dropped or renamed during this write, so nothing was written");
    }
    if (keys.isEmpty()) {
      return;
    }
    Map<String, Segment> unseen = new LinkedHashMap<>();
    version.log().segments().forEach(it -> unseen.put(it.name(), rest(it)));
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
      if (rival.log() != null) {
        rival.log().segments().forEach(it -> unseen.putIfAbsent(it.name(), it.upTo(Segment.OPEN)));
      }
    }
    checkLog(LogState.NONE.withSegments(List.copyOf(unseen.values())), files);
  }

  /** What has been added to a segment since it was read. */
  private static Segment rest(Segment read) {
    return read.isOpen() ? read : new Segment(read.name(), read.end(), Segment.OPEN);
  }

  private void checkLog(LogState unseen, VersionFiles files) throws IOException {
    Consumer<FlatRow> check =
        row -> {
          if (keys.contains(row.key().copy())) {
            throw new CommitConflictException(
                files.layout(),
                ("has a conflict: its embedded writer %s row %s, which this statement had read."
                        + " Nothing was written; run it again")
                    .formatted(
                        row.isEmpty() ? "set out to change" : "changed",
                        Names.quote(row.key().toString())));
          }
        };
    new LogFolder(files.fs(), files.layout().log()).replayWithClaims(unseen, check);
  }

  private boolean holdAny(List<Slice> slices, VersionFiles files) throws IOException {
    for (Slice slice : slices) {
      if (keys.overlaps(slice.range())) {
        Path file = files.layout().dataFile(slice.file().family(), slice.file().name());
        try (HFileReader reader = HFileReader.open(files.fs(), file)) {
          if (reader.cursor(keys.intersect(slice.range())).next()) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
