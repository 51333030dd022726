package io.cairn.upkeep;

import io.cairn.cell.KeyRanges;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Chooses the runs of a region that are worth merging. They are always adjacent in rank. */
record CompactionPolicy(UpkeepSettings settings, Occasion occasion) {
  /** Below this, sizes do not matter: opening a file costs more than reading it. */
  private static final long TINY_BYTES = 1 << 20;

  /** No region with fewer runs has any to choose. */
  int fewestRuns() {
    return switch (occasion) {
      case MAJOR -> 1;
      case MINOR -> 2;
      case FLUSH, BULK_WRITE -> settings.minFiles();
    };
  }

  /** Some of the runs, which come oldest first; or none. */
  List<Run> choose(List<Run> runs) {
    boolean tiny = Run.bytes(runs) < TINY_BYTES;
    // Each compaction is a version in the history, which so little gain does not justify.
    int fewest = tiny && occasion == Occasion.BULK_WRITE ? settings.maxFiles() : fewestRuns();
    if (runs.size() < fewest) {
      return List.of();
    }
    if (occasion == Occasion.MAJOR || tiny || (occasion != Occasion.FLUSH && slowsScans(runs))) {
      return runs;
    }
    List<Run> even = mostOfEvenSize(runs, fewest);
    return even.isEmpty() && runs.size() >= settings.maxFiles() ? cheapest(runs, fewest) : even;
  }

  /** A scan is quick only between the rows that other runs hold, however small those runs are. */
  private boolean slowsScans(List<Run> runs) {
    Run largest = Collections.max(runs, Comparator.comparingLong(Run::rows));
    KeyRanges under = largest.keys();
    long overlapping =
        runs.stream()
            .filter(run -> !run.keys().intersect(under).isEmpty())
            .mapToLong(Run::rows)
            .sum();
    return overlapping - largest.rows() > settings.maxOverlap() * largest.rows();
  }

  /** The longest stretch that passes the size ratio, and of several the smallest. */
  private List<Run> mostOfEvenSize(List<Run> runs, int fewest) {
    List<Run> best = List.of();
    for (int count = Math.min(runs.size(), settings.maxFiles());
        count >= fewest && best.isEmpty();
        count--) {
      for (int first = 0; first + count <= runs.size(); first++) {
        List<Run> stretch = runs.subList(first, first + count);
        if (isEven(stretch) && (best.isEmpty() || Run.bytes(stretch) < Run.bytes(best))) {
          best = stretch;
        }
      }
    }
    return best;
  }

  private boolean isEven(List<Run> runs) {
    long all = Run.bytes(runs);
    return all < TINY_BYTES
        || runs.stream().allMatch(run -> run.bytes() <= settings.ratio() * (all - run.bytes()));
  }

  private static List<Run> cheapest(List<Run> runs, int count) {
    List<Run> best = runs.subList(0, count);
    for (int first = 1; first + count <= runs.size(); first++) {
      List<Run> stretch = runs.subList(first, first + count);
      best = Run.bytes(stretch) < Run.bytes(best) ? stretch : best;
    }
    return best;
  }
}
