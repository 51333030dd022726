package io.cairn.store;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.SplitPoints;
import io.cairn.error.CairnException;
import io.cairn.table.Slices;
import io.cairn.table.TableVersion;
import io.cairn.upkeep.Compacted;
import io.cairn.upkeep.Occasion;
import io.cairn.upkeep.Setting;
import io.cairn.upkeep.Upkeep;
import io.cairn.upkeep.UpkeepSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The writer's compactions and splits: those that fall due run in the background, after a flush or
 * an outside commit and once in a while. Writes wait for them only when files have piled up.
 */
public final class Maintenance implements AutoCloseable {
  private static final long BETWEEN_ROUNDS_NANOS = Duration.ofMinutes(10).toNanos();

  private final Store.Parts parts;
  private final Fence fence;
  private final Upkeep upkeep;
  private final Lanes lanes;
  private final Background rounds;
  private final Background sideRounds;
  private volatile @Nullable Verdict verdict;
  private volatile long lastRound = System.nanoTime();
  private volatile @Nullable Slices lastSeen;

  /** Whether files have piled up in any of these regions. */
  private record Verdict(List<FamilyFiles> files, SplitPoints regions, boolean piledUp) {}

  Maintenance(Store.Parts parts, Fence fence) {
    this.parts = parts;
    this.fence = fence;
    String writer = parts.views().current().version().log().writer();
    this.upkeep =
        Upkeep.of(parts.table(), parts.conf()).knowingUnflushed(writer, this::oldestUnflushed);
    this.lanes = new Lanes(parts.table());
    this.rounds = new Background("compaction", parts, () -> run(upkeep, Occasion.FLUSH));
    this.sideRounds = new Background("compaction of new files", parts, this::runBeside);
    this.lastSeen = parts.views().current().version().slices();
  }

  private long oldestUnflushed() {
    View view = parts.views().current();
    return view.frozen().stream()
        .mapToLong(frozen -> frozen.rows().oldestTimestamp())
        .reduce(view.active().oldestTimestamp(), Math::min);
  }

  private synchronized void run(Upkeep with, Occasion occasion) throws IOException {
    lastRound = System.nanoTime();
    TableVersion before = fence.check().version();
    Compacted done = lanes.runMain(with, occasion);
    TableVersion after = fence.check().version();
    parts.counters().add(Counter.COMPACTIONS, done.compactions());
    int added = after.regions().rangeCount() - before.regions().rangeCount();
    parts.counters().add(Counter.SPLITS, Math.max(0, added));
  }

  private void runBeside() throws IOException {
    parts.counters().add(Counter.COMPACTIONS, lanes.runBeside(upkeep).compactions());
    fence.check();
  }

  private void askForRounds() {
    rounds.ask();
    if (lanes.isMainBusy()) {
      sideRounds.ask();
    }
  }

  public void minor() throws IOException {
    run(upkeep, Occasion.MINOR);
  }

  public void major() throws IOException {
    run(upkeep, Occasion.MAJOR);
  }

  public void split(ByteString key) throws IOException {
    MutationEncoder.checkKey(key);
    upkeep.split(SplitPoints.of(List.of(key)));
    fence.check();
  }

  public void mergeRegions(KeyRange keys) throws IOException {
    upkeep.merge(keys);
    fence.check();
  }

  /** Starts a round if the files have changed, or it is time for one. */
  @SuppressWarnings("ReferenceEquality") // Comparing all the slices would cost more than a round.
  void poke() {
    Slices slices = parts.views().current().version().slices();
    if (slices != lastSeen || System.nanoTime() - lastRound > BETWEEN_ROUNDS_NANOS) {
      lastSeen = slices;
      askForRounds();
    }
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isBehind(View view) {
    Verdict known = verdict;
    TableVersion version = view.version();
    if (known == null || known.files() != view.families() || known.regions() != version.regions()) {
      UpkeepSettings settings = UpkeepSettings.of(version);
      boolean piledUp =
          version.slices().size() >= settings.stallFiles()
              && version.regions().ranges().stream().anyMatch(it -> settings.stalls(version, it));
      known = new Verdict(view.families(), version.regions(), piledUp);
      verdict = known;
    }
    return known.piledUp();
  }

  /** For a write that waits: has the work done, and throws if that keeps failing. */
  void catchUp(View view) throws IOException {
    if (isBehind(view)) {
      askForRounds();
      rounds.checkWorking();
    }
  }

  /**
   * Ends the background work, and compacts what the last flush has made due, so that writers that
   * live only briefly leave no pile. All rows are safe by now, so a failure only warns.
   */
  void finish() throws IOException {
    close();
    if (parts.counters().get(Counter.FLUSHES) > 0) {
      try {
        run(upkeep.with(Map.of(Setting.MAJOR_COMPACTION_PERIOD.toString(), "0")), Occasion.FLUSH);
      } catch (IOException | CairnException e) {
        LoggerFactory.getLogger(Maintenance.class)
            .warn("The last compaction of table {} failed", parts.table().layout(), e);
      }
    }
  }

  @Override
  public void close() throws IOException {
    // A round may be the major compaction of a large table, and the next writer waits.
    try (sideRounds) {
      rounds.stop(parts.options().lease());
    }
  }
}
