package io.cairn.upkeep;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.error.CairnException;
import io.cairn.mirror.MirrorRefresh;
import io.cairn.scan.ReadRules;
import io.cairn.scan.Retention;
import io.cairn.scan.TimeRange;
import io.cairn.table.Rewrite;
import io.cairn.table.Slice;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Passes over some regions, splitting and compacting them, for as long as that thins them out. */
final class Compactor {
  /** A failure then loses little work, and a commit is small. */
  private static final int LEAST_REGIONS_PER_COMMIT = 64;

  private static final int MOST_CONFLICTS = 3;

  /**
   * A region that waits for its turn.
   *
   * @param first whether this is the first pass, in which alone its age counts
   * @param keepsMarkers whether a write has come in the way of dropping them
   */
  private record Turn(KeyRange region, boolean first, int conflicts, boolean keepsMarkers) {}

  private final Upkeep upkeep;
  private final TableLog log;
  private final Occasion occasion;
  private final Deque<Turn> waiting = new ArrayDeque<>();
  private final List<KeyRange> toMirror = new ArrayList<>();
  private boolean mayLeaveMore;
  private int givenUp;

  Compactor(Upkeep upkeep, Occasion occasion) {
    this.upkeep = upkeep;
    this.log = upkeep.log();
    this.occasion = occasion;
  }

  Compacted compact(KeyRanges keys) throws IOException {
    Compacted done = Compacted.NOTHING;
    long runsBefore = Long.MAX_VALUE;
    for (boolean first = true; first || mayLeaveMore; first = false) {
      TableVersion version = upkeep.splitOversized(keys);
      done = done.plus(Compacted.nothing(version.number()));
      List<KeyRange> regions = version.regions().overlapping(keys);
      long runs = regions.stream().mapToLong(region -> Run.count(version, region)).sum();
      // Writers that keep up with it must not hold the caller for ever.
      if (runs >= runsBefore) {
        break;
      }
      runsBefore = runs;
      mayLeaveMore = false;
      for (KeyRange region : regions) {
        waiting.add(new Turn(region, first, 0, false));
      }
      while (!waiting.isEmpty()) {
        done = done.plus(compactSome());
      }
    }
    done = done.plus(refreshMirror());
    if (givenUp > 0 && occasion == Occasion.MAJOR) {
      throw new CairnException(
          "table %s kept changing under the compaction of %s of its regions; the others are done"
              .formatted(log.layout(), givenUp));
    }
    return done;
  }

  private Compacted refreshMirror() throws IOException {
    if (toMirror.isEmpty()) {
      return Compacted.NOTHING;
    }
    try {
      KeyRanges keys = new KeyRanges(toMirror);
      return Compacted.nothing(
          MirrorRefresh.run(log, keys, upkeep.workers(), upkeep.conf()).version().number());
    } catch (CairnException e) {
      throw new CairnException(
          "the compaction is committed, but the mirror was not refreshed: " + e.getMessage(), e);
    }
  }

  private Compacted compactSome() throws IOException {
    // In this order, so that a flush between the two hides its cells from neither.
    Upkeep.Unflushed writer = upkeep.unflushed();
    Long oldestUnflushed = writer == null ? null : writer.oldest().getAsLong();
    TableVersion version = log.latest();
    Map<KeyRange, Turn> turns = new LinkedHashMap<>();
    try {
      CompactionBatch batch = new CompactionBatch(log, version);
      boolean knowsAll = writer != null && writer.writer().equals(version.log().writer());
      Map<KeyRange, Compaction> planned =
          plan(version, knowsAll ? oldestUnflushed : null, batch.folder(), turns);
      if (planned.isEmpty()) {
        return Compacted.NOTHING;
      }
      try (batch) {
        return settle(
            batch.run(List.copyOf(planned.values()), upkeep.workers(), upkeep.conf()),
            version,
            planned,
            turns);
      }
    } catch (FileNotFoundException e) {
      // A vacuum can end the version in the moment before the batch has claimed it.
      if (log.latest().lineage().retains(version.number())) {
        throw e;
      }
      turns.values().forEach(turn -> retry(turn, false));
      return Compacted.NOTHING;
    }
  }

  /** Moves regions from those that wait into {@code turns}, until enough of them are due. */
  private Map<KeyRange, Compaction> plan(
      TableVersion version, @Nullable Long knownUnflushed, Path folder, Map<KeyRange, Turn> turns)
      throws IOException {
    UpkeepSettings settings = upkeep.settings(version);
    long now = log.clock().millis();
    Map<KeyRange, Compaction> planned = new LinkedHashMap<>();
    Long unflushed = knownUnflushed;
    double bytes = 0;
    while (!waiting.isEmpty() && !isFull(planned.size(), bytes)) {
      Turn turn = waiting.remove();
      turns.put(turn.region(), turn);
      List<Run> runs = choose(version, turn, settings, now);
      if (!runs.isEmpty()) {
        unflushed = unflushed == null ? oldestInLog(version) : unflushed;
        long outside = turn.keepsMarkers() ? Long.MIN_VALUE : unflushed;
        planned.put(
            turn.region(),
            Compaction.of(log.layout(), version, turn.region(), runs, now, outside, folder));
        bytes += (double) Run.bytes(runs);
      }
    }
    return planned;
  }

  private Compacted settle(
      CompactionBatch.Outcome outcome,
      TableVersion read,
      Map<KeyRange, Compaction> planned,
      Map<KeyRange, Turn> turns) {
    UpkeepSettings settings = upkeep.settings(read);
    Compacted done = Compacted.NOTHING;
    for (Rewrite rewrite : outcome.committed()) {
      Compaction compaction = requireNonNull(planned.get(rewrite.range()));
      done = done.plus(succeed(compaction, rewrite, outcome.version()));
      toMirror.addAll(settings.mirror().dueAfter(compaction, read, outcome.version()));
    }
    for (Rewrite rewrite : outcome.refused()) {
      retry(
          requireNonNull(turns.get(rewrite.range())),
          rewrite.uncoversAny(outcome.version().slices()));
    }
    return done;
  }

  private long oldestInLog(TableVersion version) throws IOException {
    LongSummaryStatistics timestamps = new LongSummaryStatistics();
    log.logs().replay(version.log(), row -> timestamps.accept(row.oldestTimestamp()));
    return timestamps.getMin();
  }

  private boolean isFull(int regions, double bytes) {
    return regions >= LEAST_REGIONS_PER_COMMIT && regions >= 4L * upkeep.workers().slots(bytes);
  }

  private Compacted succeed(Compaction compaction, Rewrite rewrite, TableVersion version) {
    mayLeaveMore |= !compaction.major();
    return new Compacted(
        version.number(),
        1,
        rewrite.inputs().size(),
        compaction.bytes(),
        rewrite.outputs().size(),
        rewrite.outputs().stream().mapToLong(file -> file.summary().length()).sum());
  }

  private void retry(Turn turn, boolean metOlderWrite) {
    if (turn.conflicts() + 1 == MOST_CONFLICTS) {
      givenUp++;
      return;
    }
    boolean keepsMarkers = turn.keepsMarkers() || metOlderWrite;
    waiting.add(new Turn(turn.region(), turn.first(), turn.conflicts() + 1, keepsMarkers));
  }

  private List<Run> choose(TableVersion version, Turn turn, UpkeepSettings settings, long now)
      throws IOException {
    boolean overdue =
        turn.first()
            && upkeep.settledRank() == 0
            && isOverdue(version, turn.region(), settings.majorPeriod(), now);
    CompactionPolicy policy = new CompactionPolicy(settings, overdue ? Occasion.MAJOR : occasion);
    return Run.count(version, turn.region()) < policy.fewestRuns()
        ? List.of()
        : policy.choose(
            Run.allIn(version, turn.region(), log.layout(), upkeep.conf()).stream()
                .filter(run -> run.rank() > upkeep.settledRank())
                .toList());
  }

  /** Whether a major compaction has something to gain, and the oldest file is a period old. */
  private boolean isOverdue(TableVersion version, KeyRange region, Duration period, long now)
      throws IOException {
    List<Slice> slices = version.slices().overlapping(region);
    if (period.isZero()
        || (Run.count(version, region) <= 1
            && slices.stream().allMatch(slice -> isSettled(slice, version, now)))) {
      return false;
    }
    Slice oldest = Collections.min(slices, Comparator.comparingLong(slice -> slice.write().rank()));
    Path file = log.layout().dataFile(oldest.file().family(), oldest.file().name());
    return now - log.fs().getFileStatus(file).getModificationTime() >= period.toMillis();
  }

  private static boolean isSettled(Slice slice, TableVersion version, long now) {
    Retention retention = version.descriptor().family(slice.file().family()).retention();
    return (slice.file().plain() || (slice.write().anchored() && retention.versions() > 1))
        && new ReadRules(retention, 1, TimeRange.ALL, now).admitsAll(slice.timestamps());
  }
}
